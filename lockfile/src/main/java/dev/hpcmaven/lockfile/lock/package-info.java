/** The lock: how it is made, stored, compared, and joined with the descriptors again for a build. */
@NullMarked
package dev.hpcmaven.lockfile.lock;

import org.jspecify.annotations.NullMarked;
