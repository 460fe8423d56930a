/** Requests in Spack's syntax, and the versions, CPU targets and conditions that they speak of. */
@NullMarked
package dev.hpcmaven.lockfile.spec;

import org.jspecify.annotations.NullMarked;
