/** A parsed {@code package.toml}: every way in which one package can be built, with its conditions still open. */
@NullMarked
package dev.hpcmaven.lockfile.descriptor;

import org.jspecify.annotations.NullMarked;
