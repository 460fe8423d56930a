/** Gets source bytes and proves that they are the pinned ones. Knows nothing of descriptors or Maven. */
@NullMarked
package dev.hpcmaven.mirrors;

import org.jspecify.annotations.NullMarked;
