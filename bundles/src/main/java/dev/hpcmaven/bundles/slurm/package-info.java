/** Runs each build's commands as a Slurm job. Compute nodes need a shell and the work folder, but no Java, network or key. */
@NullMarked
package dev.hpcmaven.bundles.slurm;

import org.jspecify.annotations.NullMarked;
