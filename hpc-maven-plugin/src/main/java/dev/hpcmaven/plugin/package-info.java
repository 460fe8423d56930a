/** The goals. Each reads its parameters and makes a call into the other modules. */
@NullMarked
package dev.hpcmaven.plugin;

import org.jspecify.annotations.NullMarked;
