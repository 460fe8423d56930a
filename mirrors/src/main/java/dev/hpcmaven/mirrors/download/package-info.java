/** Brings the bytes behind one URL into a file. Whether they are the right ones is for the store to say. */
@NullMarked
package dev.hpcmaven.mirrors.download;

import org.jspecify.annotations.NullMarked;
