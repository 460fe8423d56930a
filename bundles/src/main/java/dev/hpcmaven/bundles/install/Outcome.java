package dev.hpcmaven.bundles.install;

import dev.hpcmaven.lockfile.graph.Instance;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * What an install did with one package.
 *
 * @param bundle its file in the local repository, where there is one
 */
public record Outcome(Instance instance, Kind action, Path prefix, Optional<Path> bundle, Duration time) {
    /** The values of {@code action} in {@code report.json}. */
    public enum Kind {
        BUILT,
        RESTORED,
        PRESENT,
        EXTERNAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What the same install would do next time. */
    Outcome repeated() {
        return new Outcome(instance, action == Kind.EXTERNAL ? action : Kind.PRESENT, prefix, bundle, Duration.ZERO);
    }
}
