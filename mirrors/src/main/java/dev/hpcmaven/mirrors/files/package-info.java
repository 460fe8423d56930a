/** What caches, source trees and prefixes need from the file system: whole-or-nothing writes, and names as bytes. */
@NullMarked
package dev.hpcmaven.mirrors.files;

import org.jspecify.annotations.NullMarked;
