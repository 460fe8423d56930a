/** Folds several readings of a package, each with every choice made, into one descriptor with conditions. */
@NullMarked
package dev.hpcmaven.importers.merge;

import org.jspecify.annotations.NullMarked;
