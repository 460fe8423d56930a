package dev.hpcmaven.lockfile.spec.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * What archspec knows of a target.
 *
 * @param vendor {@code generic} for a level that every maker has
 * @param part the number by which an Arm core names itself, or empty
 * @param features as Linux names them
 */
public record Microarchitecture(
        Target target, String vendor, String part, Set<String> features, List<Support> support) {
    /** The options for one compiler, from its version {@code oldest} to {@code newest}. Either may be empty. */
    record Support(String compiler, String oldest, String newest, List<String> options) {
        boolean has(Version version) {
            int[] own = numbers(version.toString());
            return Arrays.compare(numbers(oldest), own) <= 0
                    && (newest.isEmpty() || Arrays.compare(own, numbers(newest)) <= 0);
        }

        private static int[] numbers(String version) {
            return Arrays.stream(version.split("\\."))
                    .takeWhile(part -> part.matches("\\d{1,9}"))
                    .mapToInt(Integer::parseInt)
                    .toArray();
        }
    }

    /** Puts the target that is furthest from the baseline last. */
    public static final Comparator<Target> SPECIFIC = Comparator.<Target>comparingInt(
                    it -> it.ancestors().size())
            .thenComparingInt(it -> of(it).features.size());

    private static final Map<Target, Microarchitecture> ALL = read();

    public static Microarchitecture of(Target target) {
        return requireNonNull(ALL.get(target));
    }

    private static Map<Target, Microarchitecture> read() {
        Map<Target, Microarchitecture> all = new EnumMap<>(Target.class);
        String table = Uncheck.get(() -> IOUtils.toString(Microarchitecture.class.getResource("targets.tsv"), UTF_8));
        for (String line : table.lines().skip(1).toList()) {
            String[] row = line.split("\t", -1);
            Target target = Target.parse(row[0]);
            List<String> words = row[4].isEmpty() ? List.of() : List.of(row[4].split(" +"));
            if (row[1].equals("cpu")) {
                all.put(target, new Microarchitecture(target, row[2], row[3], Set.copyOf(words), new ArrayList<>()));
            } else {
                requireNonNull(all.get(target)).support.add(new Support(row[1], row[2], row[3], words));
            }
        }
        return all;
    }

    public boolean isGeneric() {
        return vendor.equals("generic");
    }

    /** The best level among this target and its ancestors that is tied to no maker. */
    public Target generic() {
        return Stream.concat(Stream.of(target), target.ancestors().stream())
                .filter(it -> of(it).isGeneric())
                .max(SPECIFIC)
                .orElseThrow();
    }

    /** Whether there are options for this compiler and any target of the same architecture. */
    public boolean knows(String compiler) {
        return ALL.values().stream()
                .filter(it -> it.target.platform() == target.platform())
                .flatMap(it -> it.support.stream())
                .anyMatch(it -> it.compiler.equals(compiler));
    }

    /** Empty if that version of the compiler cannot compile for this target. A branch counts as the newest version. */
    public Optional<List<String>> options(String compiler, Version version) {
        Version numbered = version.isBranchName() ? Version.parse("99999") : version;
        return support.stream()
                .filter(it -> it.compiler.equals(compiler) && it.has(numbered))
                .map(Support::options)
                .findFirst();
    }

    public List<String> newestOptions(String compiler) {
        return options(compiler, Version.parse("main")).orElseThrow();
    }
}
