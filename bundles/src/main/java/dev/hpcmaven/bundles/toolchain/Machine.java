package dev.hpcmaven.bundles.toolchain;

import java.util.List;
import java.util.Map;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.lockfile.StackException;
/**
 * The machine that Maven runs on.
 *
 * @param libc the name and upstream version of its C library, such as {@code glibc 2.36}
 * @param environment the user's variables, which guide the search for externals and never reach a build
 */
public record Machine(Platform platform, String libc, Map<String, String> environment) {
    public static Machine current(Map<String, String> environment) {
        String libc = Probes.output(List.of("getconf", "GNU_LIBC_VERSION"))
                .orElseThrow(() -> new StackException("Building and installing need Linux with glibc, but \"getconf"
                        + " GNU_LIBC_VERSION\" gave no answer on this " + System.getProperty("os.name") + " machine."));
        return new Machine(currentPlatform(), libc, environment);
    }

    public static Platform currentPlatform() {
        return Platform.parse(System.getProperty("os.arch").replace("amd64", "x86_64"));
    }
}
