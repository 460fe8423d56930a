/** What the formats share with the evaluator. Not for callers. */
@NullMarked
package dev.hpcmaven.importers.python.internal;

import org.jspecify.annotations.NullMarked;
