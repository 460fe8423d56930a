package dev.hpcmaven.bundles.environment;

import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** {@code activate.sh}, which puts a whole stack into the current shell. */
public final class Activation {
    /** Moves the folder to the front if it is there already. An empty entry of MANPATH stands for the system's pages. */
    private static final String PREPEND = """
            _hpc_prepend() {
              eval "_hpc_rest=\\${$1-}"
              case :$_hpc_rest: in
                *:"$2":*)
                  _hpc_rest=:$_hpc_rest:
                  _hpc_rest=${_hpc_rest%%:"$2":*}:${_hpc_rest#*:"$2":}
                  _hpc_rest=${_hpc_rest#:}
                  _hpc_rest=${_hpc_rest%:} ;;
              esac
              if [ -n "$_hpc_rest" ] || [ "$1" = MANPATH ]; then export "$1=$2:$_hpc_rest"; else export "$1=$2"; fi
            }
            """;

    private Activation() {}

    /** Writes the script for {@code wanted} and what they need to run. Of several builds of a package, the first counts. */
    public static Path write(Path output, Root root, List<Instance> wanted) throws IOException {
        StringBuilder script =
                new StringBuilder("# Written by hpc-maven-plugin. Use it with: . activate.sh\n" + PREPEND);
        Map<String, List<Instance>> byName = Instance.closure(wanted, Instance::runtimeNeeds).stream()
                .sorted(Comparator.comparing(instance -> !instance.isExternal()))
                .collect(Collectors.groupingBy(Instance::name, LinkedHashMap::new, Collectors.toList()));
        for (List<Instance> builds : byName.values()) {
            Usage usage = Usage.of(builds.get(0), root);
            script.append("\n# ")
                    .append(root.entry(builds.get(0)).getFileName())
                    .append('\n');
            script.append(Shell.exports(usage.variables()));
            usage.paths().forEach((name, folders) -> {
                // The loader would force this build on the dependents of the others. The linker only records it.
                String path = builds.size() > 1 && name.equals(Usage.LIBRARY_PATH) ? "LD_RUN_PATH" : name;
                for (int i = folders.size() - 1; i >= 0; i--) {
                    script.append(Shell.command(List.of("_hpc_prepend", path, folders.get(i))))
                            .append('\n');
                }
            });
        }
        Path file = output.resolve("activate.sh");
        AtomicFiles.writeString(file, script + "\nunset -f _hpc_prepend\nunset _hpc_rest\n");
        return file;
    }
}
