package dev.hpcmaven.lockfile.solver;

import dev.hpcmaven.lockfile.spec.Version;
import java.util.List;
import java.util.Map;

/**
 * Choices of an earlier lock, to be kept where they still fit. Each list has the most relevant first.
 *
 * @param providers the packages that stood for each virtual one
 */
public record Earlier(Map<String, List<Version>> versions, Map<String, List<String>> providers) {
    public static final Earlier NOTHING = new Earlier(Map.of(), Map.of());
}
