/** TOML with positions: every value knows its file, line and key. */
@NullMarked
package dev.hpcmaven.lockfile.toml;

import org.jspecify.annotations.NullMarked;
