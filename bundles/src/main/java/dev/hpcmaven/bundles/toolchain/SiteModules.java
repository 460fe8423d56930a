package dev.hpcmaven.bundles.toolchain;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.lockfile.StackException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds out what a site's environment modules set, by loading them in a clean shell. */
final class SiteModules {
    private static final String LOADED = "\0loaded\0";
    private static final String SCRIPT = """
            for module do
              eval "$("$0" sh load "$module" || echo false)" || exit 0
            done
            printf '\\0loaded\\0'
            env -0
            """;
    private static final List<String> USUAL_COMMANDS =
            List.of("/usr/share/lmod/lmod/libexec/lmod", "/usr/bin/modulecmd");
    private static final Pattern BOOKKEEPING =
            Pattern.compile("_.*|LMOD_.*|MODULE.*|LOADEDMODULES.*|.*_modshare|HOME|LC_ALL|PWD|OLDPWD|SHLVL");

    private SiteModules() {}

    /** The variables that {@code modules} set. {@code PATH} has only the folders that they add. */
    static SortedMap<String, String> load(List<String> modules, Map<String, String> user) {
        SortedMap<String, String> variables = new TreeMap<>();
        if (modules.isEmpty()) {
            return variables;
        }
        String command = Stream.concat(Stream.of("LMOD_CMD", "MODULES_CMD").map(user::get), USUAL_COMMANDS.stream())
                .filter(candidate -> candidate != null
                        && Files.isRegularFile(Path.of(candidate))
                        && Files.isExecutable(Path.of(candidate)))
                .findFirst()
                .orElseThrow(() -> new StackException("it lists modules, but neither Lmod nor Environment Modules was"
                        + " found. Run Maven in a shell in which \"module\" works"));
        Map<String, String> clean = new HashMap<>(user);
        clean.keySet().retainAll(Set.of("MODULEPATH", "MODULESHOME", "HOME"));
        String output = Probes.output(
                        Stream.concat(Stream.of("/bin/sh", "-c", SCRIPT, command), modules.stream())
                                .toList(),
                        clean)
                .orElse("");
        if (!output.contains(LOADED)) {
            throw new StackException("\"module load " + String.join(" ", modules) + "\" fails in a clean shell: "
                    + output.lines().filter(line -> !line.isBlank()).limit(3).collect(joining(" ")));
        }
        for (String entry :
                output.substring(output.indexOf(LOADED) + LOADED.length()).split("\0")) {
            String[] pair = entry.split("=", 2);
            if (pair.length == 2
                    && pair[0].matches("[A-Za-z]\\w*")
                    && !BOOKKEEPING.matcher(pair[0]).matches()) {
                variables.put(pair[0], pair[1]);
            }
        }
        variables.computeIfPresent(
                "PATH",
                (name, path) -> Arrays.stream(path.split(":"))
                        .filter(folder -> !Shell.SYSTEM_PATH.contains(folder))
                        .collect(joining(":")));
        variables.remove("PATH", "");
        return variables;
    }
}
