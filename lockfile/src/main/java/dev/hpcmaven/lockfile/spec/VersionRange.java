package dev.hpcmaven.lockfile.spec;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.StackException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What follows {@code @} in a spec: {@code 1.2}, {@code =1.2}, {@code 1.2:1.4}, {@code :3}, or several with commas. */
public record VersionRange(List<Interval> intervals) {
    public static final VersionRange ANY = new VersionRange(List.of(new Interval(null, null, false)));

    /** From {@code low} through {@code high} and, unless {@code exact}, the rest of the series {@code high}. */
    public record Interval(@Nullable Version low, @Nullable Version high, boolean exact) {
        private static Interval parse(String text) {
            if (text.startsWith("=")) {
                Version version = Version.parse(text.substring(1));
                return new Interval(version, version, true);
            }
            String[] ends = text.split(":", 2);
            Interval interval = ends.length == 1
                    ? new Interval(Version.parse(text), Version.parse(text), false)
                    : new Interval(bound(ends[0]), bound(ends[1]), false);
            if (!interval.reaches(interval.low)) {
                throw new StackException("the range " + text + " is empty: write the lower version first.");
            }
            return interval;
        }

        private static @Nullable Version bound(String text) {
            return text.isEmpty() ? null : Version.parse(text);
        }

        private boolean reaches(@Nullable Version version) {
            return version == null
                    || high == null
                    || version.compareTo(high) <= 0
                    || (!exact && version.startsWith(high));
        }

        private boolean covers(Interval other) {
            if (low != null && (other.low == null || other.low.compareTo(low) < 0)) {
                return false;
            }
            if (high == null || other.high == null) {
                return high == null;
            }
            // The series 12 runs past 12.2, although the version 12 comes before it.
            boolean endsInside = !other.exact && high.startsWith(other.high) && (exact || !high.equals(other.high));
            return reaches(other.high) && !endsInside;
        }

        @Override
        public String toString() {
            if (low != null && low.equals(high)) {
                return (exact ? "=" : "") + low;
            }
            return Objects.toString(low, "") + ":" + Objects.toString(high, "");
        }
    }

    public static VersionRange parse(String text) {
        return new VersionRange(
                Arrays.stream(text.split(",", -1)).map(Interval::parse).toList());
    }

    public static VersionRange exactly(Version version) {
        return new VersionRange(List.of(new Interval(version, version, true)));
    }

    public boolean contains(Version version) {
        for (Interval interval : intervals) {
            if (interval.reaches(version) && (interval.low == null || interval.low.compareTo(version) <= 0)) {
                return true;
            }
        }
        return false;
    }

    public boolean overlaps(VersionRange other) {
        return intervals.stream()
                .anyMatch(mine -> other.intervals.stream()
                        .anyMatch(theirs -> mine.reaches(theirs.low) && theirs.reaches(mine.low)));
    }

    /** Whether a version of which we know only that it lies in {@code known} lies in this range. */
    public Truth holdsFor(VersionRange known) {
        if (known.intervals.stream().allMatch(theirs -> intervals.stream().anyMatch(mine -> mine.covers(theirs)))) {
            return Truth.TRUE;
        }
        return overlaps(known) ? Truth.UNKNOWN : Truth.FALSE;
    }

    /** Whether one of its ends is a prerelease. */
    public boolean namesPrerelease() {
        return intervals.stream()
                .flatMap(interval -> Stream.of(interval.low, interval.high))
                .anyMatch(end -> end != null && end.isPrerelease());
    }

    /** The version, if this is {@code =version}. */
    public Optional<Version> exact() {
        Interval first = intervals.get(0);
        return intervals.size() == 1 && first.exact ? Optional.ofNullable(first.low) : Optional.empty();
    }

    @Override
    public String toString() {
        return intervals.stream().map(Interval::toString).collect(joining(","));
    }
}
