package dev.hpcmaven.importers.draft;

import java.util.List;
import java.util.stream.Stream;

/** An entry's condition, as specs, under the descriptor's four keys. */
public record When(List<String> when, List<String> unless, List<String> whenAny, List<String> unlessAny) {
    public static final When ALWAYS = new When(List.of(), List.of());

    public When(List<String> when, List<String> unless) {
        this(when, unless, List.of(), List.of());
    }

    public static When of(String... specs) {
        return new When(List.of(specs), List.of());
    }

    public When and(String spec) {
        return new When(Stream.concat(when.stream(), Stream.of(spec)).distinct().toList(), unless, whenAny, unlessAny);
    }
}
