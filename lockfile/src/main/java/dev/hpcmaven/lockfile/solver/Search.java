package dev.hpcmaven.lockfile.solver;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.lockfile.descriptor.Variant;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Narrows a formula down to the one preferred solution. */
final class Search {
    private final Formula formula;
    private final Universe universe;
    private final Preferences preferences;
    private final Turns turns;
    private final List<Integer> decided;
    private final Consequences consequences;
    private final Set<Vertex> done = new HashSet<>();
    private final Map<Vertex, Spec> inheritedCompilers = new HashMap<>();
    private Spec guessedCompiler;

    /** Some solution that agrees with all that is decided. */
    private Solution witness;

    private Search(Formula formula, Preferences preferences, Turns turns, Solution any) {
        this.turns = turns;
        this.formula = formula;
        this.universe = preferences.universe();
        this.preferences = preferences;
        this.decided = new ArrayList<>(formula.rules());
        this.consequences = formula.consequences();
        this.guessedCompiler = universe.defaultCompiler();
        this.witness = any;
    }

    /** Empty if the formula has no solution. */
    static Optional<Solution> preferred(Formula formula, Universe universe, Earlier earlier) {
        Preferences preferences = new Preferences(universe, earlier);
        Turns turns = new Turns(formula, universe, earlier.graph());
        formula.guide(preferences.guess(universe.defaultCompiler()));
        return formula.solve(formula.rules())
                .map(any -> new Search(formula, preferences, turns, new Solution(any)).run());
    }

    private Solution run() {
        // One round is enough unless possible dependencies form a cycle, which puts a package before its dependent.
        rounds(vertex -> isForced(vertex.present));
        rounds(vertex -> !prefer(-vertex.present));
        return witness;
    }

    private void rounds(Predicate<Vertex> isNeeded) {
        int before;
        do {
            before = done.size();
            for (Vertex vertex : turns.order()) {
                if (!done.contains(vertex) && turns.isReady(vertex) && isNeeded.test(vertex)) {
                    decide(vertex);
                }
            }
        } while (done.size() > before);
    }

    private void decide(Vertex vertex) {
        done.add(vertex);
        if (vertex.kind == Vertex.Kind.BUILT) {
            first(preferences.builds(vertex), this::take);
            first(preferences.versions(vertex, turns.before(vertex)), this::prefer);
            compiler(vertex);
            Version version = witness.chosen(vertex.versions).get(0);
            Preferences.variants(vertex).forEach(variant -> variant(vertex, variant.at(version)));
        } else if (vertex.kind == Vertex.Kind.VIRTUAL) {
            first(
                    preferences.providers(vertex, turns.before(vertex), provider -> isForced(provider.present)),
                    this::prefer);
        } else {
            compiler(vertex);
        }
        Vertex copy = turns.finish(vertex, this::prefer);
        Spec compiler = inheritedCompilers.get(vertex);
        for (Vertex.Edge edge : copy.edges.values()) {
            // An edge may still be open here, where its condition speaks of a dependency.
            if (compiler != null && solutionWith(List.of(edge.literal())).isPresent()) {
                inheritedCompilers.putIfAbsent(turns.of(edge), compiler);
            }
        }
    }

    private void compiler(Vertex vertex) {
        Spec wanted = inheritedCompilers.getOrDefault(vertex, universe.defaultCompiler());
        if (inheritedCompilers.containsKey(vertex) && !wanted.equals(guessedCompiler)) {
            guessedCompiler = wanted;
            formula.guide(preferences.guess(wanted));
        }
        first(Preferences.compilers(vertex, wanted), this::prefer);
        witness.chosen(vertex.compilers).forEach(compiler -> inheritedCompilers.put(vertex, compiler));
    }

    /** Values that a rule demands of a multi-valued variant replace the defaults. */
    private void variant(Vertex vertex, Variant variant) {
        first(preferences.values(vertex, variant), this::take);
        boolean demanded = false;
        for (int refusal : Preferences.refusals(vertex, variant)) {
            demanded |= !prefer(refusal);
        }
        if (variant.type() == Variant.Type.MULTI) {
            List<Integer> defaults = variant.defaults().stream()
                    .map(vertex.values(variant.name())::get)
                    .toList();
            demanded = demanded || (defaults.size() > 1 && defaults.stream().anyMatch(this::isForced));
            for (int value : defaults) {
                prefer(demanded ? -value : -requireNonNull(vertex.lacks.get(value)));
            }
        }
    }

    private static <T> void first(List<T> options, Predicate<T> attempt) {
        for (T option : options) {
            if (attempt.test(option)) {
                return;
            }
        }
    }

    /** Makes {@code literal} true for good if the decisions so far allow it, and false otherwise. */
    private boolean prefer(int literal) {
        boolean possible = take(List.of(literal));
        if (!possible) {
            settle(-literal);
        }
        return possible;
    }

    /** Makes all of {@code literals} true for good, if the decisions so far allow it. */
    private boolean take(List<Integer> literals) {
        Optional<Solution> solution = solutionWith(literals);
        if (solution.isPresent()) {
            witness = solution.get();
            literals.forEach(this::settle);
        }
        return solution.isPresent();
    }

    private void settle(int literal) {
        if (!consequences.imply(literal)) {
            decided.add(literal);
            consequences.assume(literal);
        }
    }

    private boolean isForced(int literal) {
        return solutionWith(List.of(-literal)).isEmpty();
    }

    private Optional<Solution> solutionWith(List<Integer> literals) {
        if (literals.stream().allMatch(witness::holds)) {
            return Optional.of(witness);
        }
        return new Repair(consequences, witness, formula::rank)
                .with(
                        literals,
                        () -> formula.solve(Stream.concat(decided.stream(), literals.stream())
                                        .toList())
                                .map(Solution::new));
    }
}
