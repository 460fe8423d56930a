package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.StackException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a build's commands under bubblewrap: no network, another host name, and only its own folders writable. */
record Sandbox(String program, Root root) {
    /** Finds bubblewrap, and makes sure that this user may use it. */
    static Sandbox open(Root root, Map<String, String> environment) {
        Optional<String> program = Stream.concat(
                        Arrays.stream(environment.getOrDefault("PATH", "").split(":")), Shell.SYSTEM_PATH.stream())
                .map(folder -> folder + "/bwrap")
                .filter(file -> file.startsWith("/") && Files.isExecutable(Path.of(file)))
                .findFirst();
        Sandbox sandbox = new Sandbox(
                program.orElseThrow(() -> new StackException("-Dhpc.sandbox needs bubblewrap, but"
                        + " there is no bwrap on the PATH. Install it (apt-get or dnf install bubblewrap).")),
                root);
        List<String> trial = new ArrayList<>(sandbox.around(List.of()));
        trial.add("true");
        if (Probes.output(trial).isEmpty()) {
            throw new StackException("-Dhpc.sandbox: " + sandbox.program + " cannot start a sandbox for this user. The"
                    + " kernel may forbid user namespaces (sysctl user.max_user_namespaces). Ask for them, or build"
                    + " without the option: the bundles are the same.");
        }
        return sandbox;
    }

    /** The words to put before a command. */
    List<String> around(List<Path> writable) {
        List<String> words =
                new ArrayList<>(List.of(program, "--unshare-all", "--die-with-parent", "--hostname", "sandbox"));
        words.addAll(List.of("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"));
        // The private /tmp hides whatever the build needs from the real one.
        Stream<Path> externals = root.graph().externals().values().stream()
                .flatMap(
                        external -> Stream.concat(Stream.of(external.prefix()), external.commands().values().stream()));
        Stream.concat(Stream.of(root.path()), externals)
                .filter(path -> path.startsWith("/tmp") && path.getNameCount() > 1)
                .filter(path -> !Files.isSymbolicLink(path))
                .distinct()
                .forEach(path -> words.addAll(List.of("--ro-bind", path.toString(), path.toString())));
        writable.forEach(path -> words.addAll(List.of("--bind", path.toString(), path.toString())));
        words.add("--");
        return words;
    }
}
