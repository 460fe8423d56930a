/** Parses Python and evaluates a subset of it, within limits and with no way to files, processes or the network. */
@NullMarked
package dev.hpcmaven.importers.python;

import org.jspecify.annotations.NullMarked;
