/** What a draft records for the report. Not for callers. */
@NullMarked
package dev.hpcmaven.importers.draft.internal;

import org.jspecify.annotations.NullMarked;
