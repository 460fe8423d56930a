/** Sources by their SHA-256: the cache, the mirrors that share its layout, and the order in which places are tried. */
@NullMarked
package dev.hpcmaven.mirrors.store;

import org.jspecify.annotations.NullMarked;
