/** Unpacks tar and zip source archives to the same tree on every machine, and never outside the given folder. */
@NullMarked
package dev.hpcmaven.mirrors.archive;

import org.jspecify.annotations.NullMarked;
