package dev.hpcmaven.lockfile.spec;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Holds when all of {@code when} hold, one of {@code whenAny} if there are such, and none of {@code unlessAny}, except
 * where there is an {@code unless} and all of that holds too.
 */
public record Condition(List<Spec> when, List<Spec> unless, List<Spec> whenAny, List<Spec> unlessAny) {
    public static final Condition ALWAYS = new Condition(List.of(), List.of());

    /** The keys that make one in a descriptor. */
    public static final List<String> KEYS = List.of("when", "unless", "when_any", "unless_any");

    public Condition(List<Spec> when, List<Spec> unless) {
        this(when, unless, List.of(), List.of());
    }

    public Truth evaluate(Function<Spec, Truth> test) {
        Truth exception = unless.isEmpty() ? Truth.FALSE : all(unless, test);
        Truth alternative = whenAny.isEmpty() ? Truth.TRUE : any(whenAny, test);
        return all(when, test)
                .and(alternative)
                .and(exception.or(any(unlessAny, test)).not());
    }

    public Condition and(Spec spec) {
        return new Condition(Stream.concat(when.stream(), Stream.of(spec)).toList(), unless, whenAny, unlessAny);
    }

    private static Truth all(List<Spec> specs, Function<Spec, Truth> test) {
        return specs.stream().map(test).reduce(Truth.TRUE, Truth::and);
    }

    private static Truth any(List<Spec> specs, Function<Spec, Truth> test) {
        return specs.stream().map(test).reduce(Truth.FALSE, Truth::or);
    }

    /** A clause that can follow a statement, such as {@code " when +mpi"}; empty for {@link #ALWAYS}. */
    @Override
    public String toString() {
        return clause(" when ", " and ", when)
                + clause(" when ", " or ", whenAny)
                + clause(" unless ", " and ", unless)
                + clause(" unless ", " or ", unlessAny);
    }

    private static String clause(String word, String between, List<Spec> specs) {
        return specs.isEmpty() ? "" : specs.stream().map(Spec::toString).collect(joining(between, word, ""));
    }
}
