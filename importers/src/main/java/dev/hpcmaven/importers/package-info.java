/** Converts other tools' recipes to descriptors. Each {@link dev.hpcmaven.importers.Format} fills a draft; the rest is shared. */
@NullMarked
package dev.hpcmaven.importers;

import org.jspecify.annotations.NullMarked;
