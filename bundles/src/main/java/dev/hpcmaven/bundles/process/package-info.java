/** Runs other programs: with a clean environment, within one budget of jobs, and never outliving Maven. */
@NullMarked
package dev.hpcmaven.bundles.process;

import org.jspecify.annotations.NullMarked;
