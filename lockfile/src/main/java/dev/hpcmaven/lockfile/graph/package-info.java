/** Packages with every choice made, and what their descriptors say under those choices. */
@NullMarked
package dev.hpcmaven.lockfile.graph;

import org.jspecify.annotations.NullMarked;
