/** Brings a graph into an install prefix, restoring each bundle that a repository has and building the others. */
@NullMarked
package dev.hpcmaven.bundles.install;

import org.jspecify.annotations.NullMarked;
