/** A descriptor in the making, and its text. */
@NullMarked
package dev.hpcmaven.importers.draft;

import org.jspecify.annotations.NullMarked;
