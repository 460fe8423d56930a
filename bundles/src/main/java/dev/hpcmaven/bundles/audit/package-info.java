/** Proves that bundles came from their pinned sources: checks the chain of evidence, builds again, and compares the bytes. */
@NullMarked
package dev.hpcmaven.bundles.audit;

import org.jspecify.annotations.NullMarked;
