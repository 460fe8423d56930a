/** The view that a stack has of a published catalogue, and checksums. Not for callers. */
@NullMarked
package dev.hpcmaven.lockfile.descriptor.internal;

import org.jspecify.annotations.NullMarked;
