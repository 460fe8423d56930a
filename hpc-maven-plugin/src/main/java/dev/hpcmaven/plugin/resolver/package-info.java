/** Maven's repositories, credentials, proxies and log, behind the interfaces that the other modules declare. */
@NullMarked
package dev.hpcmaven.plugin.resolver;

import org.jspecify.annotations.NullMarked;
