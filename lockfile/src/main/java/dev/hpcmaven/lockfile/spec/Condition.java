package dev.hpcmaven.lockfile.spec;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Holds when all of {@code when} hold, except where there is an {@code unless} and all of that holds too. */
public record Condition(List<Spec> when, List<Spec> unless) {
    public static final Condition ALWAYS = new Condition(List.of(), List.of());

    public Truth evaluate(Function<Spec, Truth> test) {
        Truth exception = unless.isEmpty() ? Truth.FALSE : all(unless, test);
        return all(when, test).and(exception.not());
    }

    public Condition and(Spec spec) {
        return new Condition(Stream.concat(when.stream(), Stream.of(spec)).toList(), unless);
    }

    private static Truth all(List<Spec> specs, Function<Spec, Truth> test) {
        return specs.stream().map(test).reduce(Truth.TRUE, Truth::and);
    }

    /** A clause that can follow a statement, such as {@code " when +mpi"}; empty for {@link #ALWAYS}. */
    @Override
    public String toString() {
        return clause(" when ", when) + clause(" unless ", unless);
    }

    private static String clause(String word, List<Spec> specs) {
        return specs.isEmpty() ? "" : specs.stream().map(Spec::toString).collect(joining(" and ", word, ""));
    }
}
