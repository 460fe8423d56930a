package dev.hpcmaven.bundles.toolchain;

import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.List;
import java.util.Map;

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

    /** Whether programs that were built against {@code other}, a value of {@link #libc}, run here. */
    public boolean runs(String other) {
        String[] ours = libc.split(" ");
        String[] theirs = other.split(" ");
        return ours[0].equals(theirs[0]) && Version.parse(ours[1]).compareTo(Version.parse(theirs[1])) >= 0;
    }
}
