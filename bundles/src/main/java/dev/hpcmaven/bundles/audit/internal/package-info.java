/** Audits that others have published. Not for callers. */
@NullMarked
package dev.hpcmaven.bundles.audit.internal;

import org.jspecify.annotations.NullMarked;
