package dev.hpcmaven.bundles.toolchain;

import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.bundles.toolchain.Candidates.Candidate;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Finds the folders of the user's {@code LD_LIBRARY_PATH} without which a program from a loaded module does not start. */
final class LoaderPath {
    private static final String NAME = "LD_LIBRARY_PATH";

    private LoaderPath() {}

    /** The candidate with those folders, and no others, in its environment. */
    static Candidate added(Descriptor descriptor, Candidate candidate, Map<String, String> user) {
        List<String> folders = Arrays.stream(user.getOrDefault(NAME, "").split(":"))
                .filter(folder -> folder.startsWith("/"))
                .distinct()
                .toList();
        if (folders.isEmpty() || External.isSystem(candidate.prefix())) {
            return candidate;
        }
        List<String> trial = trial(descriptor, candidate);
        Predicate<List<String>> starts =
                some -> Probes.output(trial, variables(some)).isPresent();
        if (trial.isEmpty() || starts.test(List.of()) || !starts.test(folders)) {
            return candidate;
        }
        List<String> needed = new ArrayList<>(folders);
        for (String folder : folders) {
            if (starts.test(
                    needed.stream().filter(other -> !other.equals(folder)).toList())) {
                needed.remove(folder);
            }
        }
        return new Candidate(candidate.prefix(), candidate.commands(), candidate.declared(), variables(needed));
    }

    /** GCC's driver starts without the libraries that the compiler proper needs. */
    private static List<String> trial(Descriptor descriptor, Candidate candidate) {
        List<String> words = new ArrayList<>(
                descriptor.compiler().isPresent()
                        ? List.of("cc", "-E", "-x", "c", "/dev/null")
                        : descriptor.search().map(it -> it.version().run()).orElse(List.of()));
        if (!words.isEmpty()) {
            words.set(0, String.valueOf(candidate.commands().get(words.get(0))));
        }
        return words;
    }

    private static TreeMap<String, String> variables(List<String> folders) {
        return new TreeMap<>(folders.isEmpty() ? Map.of() : Map.of(NAME, String.join(":", folders)));
    }
}
