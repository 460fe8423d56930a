/** Bundles in Maven repositories: their coordinates, the files that go with them, and whether to trust them. */
@NullMarked
package dev.hpcmaven.bundles.repository;

import org.jspecify.annotations.NullMarked;
