package dev.hpcmaven.importers.easybuild;

import dev.hpcmaven.importers.Tables;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what a toolchain's name stands for. */
final class Toolchains {
    /**
     * A toolchain in the plugin's words.
     *
     * @param mpi empty if it has none
     * @param binding whether its builds are to be held to this compiler and MPI, because the site has named them
     */
    record Toolchain(String compiler, String mpi, List<String> libraries, boolean binding) {}

    private static final Map<String, String> SHIPPED = Tables.load(Toolchains.class, "toolchains");
    private static final Pattern ENTRY =
            Pattern.compile("\\s*([\\w.+-]+)\\s*=\\s*([\\w-]+|%[a-z][\\w-]*(?:\\s*\\^[a-z][\\w-]*)*)\\s*");

    private final Map<String, Toolchain> known = new HashMap<>();

    /** Throws a {@link StackException} unless {@code own} is empty or like {@code a=foss,b=%clang ^mpich}. */
    Toolchains(String own) {
        SHIPPED.forEach((name, spec) -> known.put(name, parse(spec, false)));
        for (String text : own.isBlank() ? List.<String>of() : List.of(own.split(","))) {
            Matcher entry = ENTRY.matcher(text);
            if (!entry.matches()) {
                throw new StackException("-Dhpc.toolchains: expected NAME=TOOLCHAIN, such as mine=foss, or"
                        + " NAME=%COMPILER ^MPI ^LIBRARY; found \"" + text + "\".");
            }
            String meaning = entry.group(2);
            if (!meaning.startsWith("%") && !SHIPPED.containsKey(meaning)) {
                throw new StackException(
                        "-Dhpc.toolchains: " + Suggestions.unknown("toolchain", meaning, SHIPPED.keySet()));
            }
            known.put(entry.group(1), parse(SHIPPED.getOrDefault(meaning, meaning), meaning.startsWith("%")));
        }
    }

    private static Toolchain parse(String spec, boolean binding) {
        List<String> names = List.of(spec.substring(1).split("\\s*\\^"));
        List<String> rest = names.subList(1, names.size());
        String mpi = rest.stream()
                .filter(name -> name.matches(".*(mpi|mvapich).*"))
                .findFirst()
                .orElse("");
        return new Toolchain(
                names.get(0),
                mpi,
                rest.stream().filter(name -> !name.equals(mpi)).toList(),
                binding);
    }

    Optional<Toolchain> find(String name) {
        return Optional.ofNullable(known.get(name));
    }
}
