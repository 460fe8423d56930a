/** Converts RPM specs as OpenHPC writes them. A spec is read once for each compiler, MPI and architecture, and the readings are merged. */
@NullMarked
package dev.hpcmaven.importers.rpm;

import org.jspecify.annotations.NullMarked;
