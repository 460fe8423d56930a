/**
 * Applies unified, context and git diffs as GNU patch does. All text here is raw: one ISO 8859-1 character for each
 * byte, so that a file's encoding never matters.
 */
@NullMarked
package dev.hpcmaven.mirrors.patch;

import org.jspecify.annotations.NullMarked;
