package dev.hpcmaven.bundles.attestation;

import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.External;
import dev.hpcmaven.lockfile.graph.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The exact system that a build ran on. Build ids leave this out, so that an erratum rebuilds nothing; an audit needs it
 * in order to explain different bytes.
 *
 * @param packages the distribution's packages that hold the C library, the linker and the externals, with versions
 */
public record SystemPackages(String os, SortedMap<String, String> packages) {
    private static final List<String> TOOLCHAIN = List.of("/usr/include/stdio.h", "/usr/bin/ld", "/usr/bin/as");

    /** What is left of the machine in a build with a pinned toolchain. */
    private static final List<String> UTILITIES = List.of("/bin/sh", "/bin/bash", "/usr/bin/awk", "/usr/bin/sort");

    /** Prints "name version" for the package of each argument, passing over files that belong to none. */
    private static final String QUERY = """
            if command -v dpkg-query >/dev/null; then
              dpkg-query -S "$@" 2>/dev/null | sed -n 's/^\\([^ :,]*\\)[:,].* \\/.*/\\1/p' |
                xargs -r dpkg-query -W -f '${Package} ${Version}\\n'
            elif command -v rpm >/dev/null; then
              rpm -qf --qf '%{NAME} %{VERSION}-%{RELEASE}\\n' "$@"
            fi 2>/dev/null
            true
            """;

    public static SystemPackages of(BuildGraph graph) throws IOException {
        List<Path> files = new ArrayList<>((graph.isPinned() ? UTILITIES : TOOLCHAIN)
                .stream().map(Path::of).toList());
        for (Instance instance : graph.selection().all()) {
            if (instance.isExternal() && graph.has(instance)) {
                External external = graph.external(instance);
                files.addAll(external.commands().values());
                instance.descriptor()
                        .search()
                        .ifPresent(detection -> Stream.concat(
                                        detection.files().stream(), detection.version().files().stream())
                                .forEach(file -> files.add(external.prefix().resolve(file))));
            }
        }
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", QUERY, "sh"));
        for (Path file : files) {
            if (Files.exists(file)) {
                command.add(file.toRealPath().toString());
            }
        }
        SortedMap<String, String> packages = new TreeMap<>();
        Probes.output(command)
                .orElse("")
                .lines()
                .map(line -> line.split(" "))
                .filter(words -> words.length == 2)
                .forEach(words -> packages.put(words[0], words[1]));
        String os = Probes.output(List.of("/bin/sh", "-c", ". /etc/os-release && echo \"$PRETTY_NAME\""))
                .orElse("unknown");
        return new SystemPackages(os, packages);
    }

    /** What {@code other} would need in order to be this system: {@code name=version} for each package that differs. */
    public List<String> missingFrom(SystemPackages other) {
        return packages.entrySet().stream()
                .filter(entry -> other.packages.containsKey(entry.getKey())
                        && !entry.getValue().equals(other.packages.get(entry.getKey())))
                .map(Object::toString)
                .toList();
    }
}
