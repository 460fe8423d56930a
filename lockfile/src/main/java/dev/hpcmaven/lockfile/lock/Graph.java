package dev.hpcmaven.lockfile.lock;

import dev.hpcmaven.lockfile.spec.Target;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * What to install for one platform and one combination of profiles.
 *
 * @param roots the keys of the nodes that {@code specs} asks for
 * @param separate the key of the node for each spec that is solved on its own
 */
public record Graph(
        Target target, SortedSet<String> profiles, SortedSet<String> roots, SortedMap<String, String> separate) {

    /** The roots, and then the separate ones. */
    public List<String> allRoots() {
        return Stream.concat(roots.stream(), separate.values().stream())
                .distinct()
                .toList();
    }

    /** How a user selects these profiles. */
    public static String flag(Set<String> profiles) {
        return profiles.isEmpty() ? "no profile" : "-P" + String.join(",", profiles);
    }

    @Override
    public String toString() {
        return target.platform() + ", " + flag(profiles);
    }
}
