package dev.hpcmaven.importers.easybuild;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.descriptor.Build;
import java.util.stream.Stream;

/**
 * One command line of an easyblock: {@code before command options last}.
 *
 * @param usual whether {@code command} is the easyblock's own, which a descriptor's build system also runs
 */
record Phase(Build.Phase kind, String before, String command, String options, String last, boolean usual) {
    String line(String start) {
        return Stream.of(start, command, options, last)
                .filter(it -> !it.isBlank())
                .collect(joining(" "));
    }
}
