/** Runs a plan under the padded root, and turns what it installs into a bundle. */
@NullMarked
package dev.hpcmaven.bundles.build;

import org.jspecify.annotations.NullMarked;
