/** How users get at an installed stack: the variables that each package needs, as a shell script and as module files. */
@NullMarked
package dev.hpcmaven.bundles.environment;

import org.jspecify.annotations.NullMarked;
