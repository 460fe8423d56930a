/** What other modules of the plugin share about specs. Not for use outside it. */
@NullMarked
package dev.hpcmaven.lockfile.spec.internal;

import org.jspecify.annotations.NullMarked;
