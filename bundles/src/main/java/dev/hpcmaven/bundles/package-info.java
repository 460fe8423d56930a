/** Turns a locked graph into signed, relocatable bundles and installs them. Knows nothing of Maven. */
@NullMarked
package dev.hpcmaven.bundles;

import org.jspecify.annotations.NullMarked;
