/** The signed list of what a published stack consists of, and how it is found, trusted and used without its project. */
@NullMarked
package dev.hpcmaven.bundles.manifest;

import org.jspecify.annotations.NullMarked;
