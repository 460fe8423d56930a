/** What a stack asks for ({@code stack.toml}) and what a site supplies ({@code site.toml}). */
@NullMarked
package dev.hpcmaven.lockfile.stack;

import org.jspecify.annotations.NullMarked;
