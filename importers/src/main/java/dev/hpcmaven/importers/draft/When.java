package dev.hpcmaven.importers.draft;

import java.util.List;
import java.util.stream.Stream;

/** An entry's condition, as specs: all of {@code when} hold, except where all of {@code unless} hold. */
public record When(List<String> when, List<String> unless) {
    public static final When ALWAYS = new When(List.of(), List.of());

    public static When of(String... specs) {
        return new When(List.of(specs), List.of());
    }

    public When and(String spec) {
        return new When(Stream.concat(when.stream(), Stream.of(spec)).distinct().toList(), unless);
    }
}
