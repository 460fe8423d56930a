package dev.hpcmaven.importers.merge;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.draft.When;
import dev.hpcmaven.lockfile.spec.Version;
import dev.hpcmaven.lockfile.spec.VersionRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The choices under which each reading of a package was made, from which follows the condition for any set of them. */
public final class Choices {
    /**
     * One reading's choices.
     *
     * @param specs one for each of the few other respects in which readings differ, such as {@code %gcc}
     */
    public record Point(Version version, List<String> specs) {}

    private final List<Point> points;
    private final List<Version> versions;
    private final List<Integer> masks;

    /** No two points are equal, and all have the same number of specs. */
    public Choices(List<Point> points) {
        this.points = points;
        this.versions = points.stream().map(Point::version).distinct().sorted().toList();
        this.masks = IntStream.range(0, 1 << points.get(0).specs().size())
                .boxed()
                .sorted(Comparator.comparing(Integer::bitCount))
                .toList();
    }

    /** Conditions of which exactly one holds at each of these points, and none at any other. */
    public List<When> conditions(BitSet wanted) {
        BitSet left = (BitSet) wanted.clone();
        List<When> conditions = new ArrayList<>();
        for (int mask : masks) {
            Map<List<String>, Map<Version, BitSet>> groups = new LinkedHashMap<>();
            for (int i = 0; i < points.size() && !left.isEmpty(); i++) {
                List<String> specs = points.get(i).specs();
                List<String> chosen = IntStream.range(0, specs.size())
                        .filter(bit -> (mask >> bit & 1) == 1)
                        .mapToObj(specs::get)
                        .toList();
                groups.computeIfAbsent(chosen, any -> new HashMap<>())
                        .computeIfAbsent(points.get(i).version(), any -> new BitSet())
                        .set(i);
            }
            groups.forEach((specs, byVersion) -> take(specs, byVersion, left).ifPresent(conditions::add));
        }
        return conditions;
    }

    private Optional<When> take(List<String> specs, Map<Version, BitSet> byVersion, BitSet left) {
        Set<Version> covered = new HashSet<>();
        byVersion.forEach((version, members) -> {
            if (members.stream().allMatch(left::get)) {
                covered.add(version);
                left.andNot(members);
            }
        });
        if (covered.isEmpty()) {
            return Optional.empty();
        }
        // What follows a ^ speaks of that dependency.
        String spec = Stream.concat(
                        Stream.of(covered.size() == byVersion.size() ? "" : range(covered)),
                        specs.stream().sorted(Comparator.comparing(it -> it.startsWith("^"))))
                .filter(it -> !it.isEmpty())
                .collect(joining(" "));
        return Optional.of(spec.isEmpty() ? When.ALWAYS : When.of(spec));
    }

    /** A range that holds these versions and no other. It is open at the newest, so that a later one inherits. */
    public String range(Set<Version> wanted) {
        List<String> runs = new ArrayList<>();
        int first = 0;
        while (first < versions.size()) {
            int end = first;
            while (end < versions.size() && wanted.contains(versions.get(end))) {
                end++;
            }
            if (end > first) {
                runs.add(run(first, end));
            }
            first = end + 1;
        }
        return "@" + String.join(",", runs);
    }

    private String run(int first, int end) {
        List<Version> run = versions.subList(first, end);
        String low = first == 0 ? "" : run.get(0).toString();
        String high = end == versions.size() ? "" : run.get(run.size() - 1).toString();
        String text = low.equals(high) && !low.isEmpty() ? low : low + ":" + high;
        return versions.stream()
                        .filter(VersionRange.parse(text)::contains)
                        .toList()
                        .equals(run)
                ? text
                : run.stream().map(version -> "=" + version).collect(joining(","));
    }
}
