/** Decides what a build does: its inputs, environment and commands. Nothing here runs or writes anything. */
@NullMarked
package dev.hpcmaven.bundles.plan;

import org.jspecify.annotations.NullMarked;
