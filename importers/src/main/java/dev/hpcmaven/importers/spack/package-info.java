/** Converts Spack's recipes by running them with every variant, version and compiler left open. */
@NullMarked
package dev.hpcmaven.importers.spack;

import org.jspecify.annotations.NullMarked;
