/** Joins the lock's pins to the store that fetches and verifies sources. */
@NullMarked
package dev.hpcmaven.bundles.sources;

import org.jspecify.annotations.NullMarked;
