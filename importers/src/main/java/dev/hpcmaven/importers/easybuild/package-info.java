/** Converts easyconfigs. Each is translated on its own, and those of one package are then merged into one descriptor. */
@NullMarked
package dev.hpcmaven.importers.easybuild;

import org.jspecify.annotations.NullMarked;
