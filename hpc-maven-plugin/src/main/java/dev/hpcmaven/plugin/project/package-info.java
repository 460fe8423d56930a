/** A stack as a Maven project: its POM, its profiles, and the reactor that is generated for it. */
@NullMarked
package dev.hpcmaven.plugin.project;

import org.jspecify.annotations.NullMarked;
