/** Pins a git commit with its submodules, and turns the pinned tree into one archive that is always the same. */
@NullMarked
package dev.hpcmaven.mirrors.git;

import org.jspecify.annotations.NullMarked;
