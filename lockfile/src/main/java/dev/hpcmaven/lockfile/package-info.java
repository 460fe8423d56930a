/** Reads what a stack declares and decides what to build. Uses no network and starts no process. */
@NullMarked
package dev.hpcmaven.lockfile;

import org.jspecify.annotations.NullMarked;
