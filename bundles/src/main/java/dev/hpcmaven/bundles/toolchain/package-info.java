/** What the machine supplies: its C library, compilers and other externals, and the build ids that follow from them. */
@NullMarked
package dev.hpcmaven.bundles.toolchain;

import org.jspecify.annotations.NullMarked;
