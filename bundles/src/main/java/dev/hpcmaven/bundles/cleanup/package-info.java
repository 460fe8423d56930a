/** Finds what no module tree uses in a prefix, a work folder and the source cache, and removes it. */
@NullMarked
package dev.hpcmaven.bundles.cleanup;

import org.jspecify.annotations.NullMarked;
