/** Reads the shell text of recipes, without running it, and turns it into steps. */
@NullMarked
package dev.hpcmaven.importers.shell;

import org.jspecify.annotations.NullMarked;
