/**
 * Uploads bundles, their companions, sources and manifests. Every step looks first, so it can be repeated, cut short, or
 * run from two machines against a repository that refuses overwrites.
 */
@NullMarked
package dev.hpcmaven.bundles.publish;

import org.jspecify.annotations.NullMarked;
