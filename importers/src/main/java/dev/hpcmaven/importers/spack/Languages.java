package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The languages that a recipe compiles, each with the builds that need it. */
final class Languages {
    private final Evaluation evaluation;
    private final Map<String, Guard> declared = new HashMap<>();

    Languages(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    void declare(String language, Guard where) {
        declared.merge(language, where, Guard::or);
    }

    Guard where(String language) {
        return declared.getOrDefault(language, Guard.NEVER);
    }

    /** Build systems probe for a C compiler whatever they compile. A recipe that names no language may be older than those. */
    void write(boolean runsCommands) {
        Output output = evaluation.output();
        boolean compiles = runsCommands
                || output.lookups().keySet().stream().anyMatch(it -> it.matches("cc|cxx|fc|compiler.*|dep.*\\.mpi.*"));
        Guard c = Guard.of(compiles || !declared.isEmpty());
        Guard cxx = needed("cxx", "cxx").or(Guard.of(compiles && declared.isEmpty()));
        Guard fortran = declared.isEmpty() || declared.containsKey("fortran") ? needed("fortran", "fc") : Guard.NEVER;
        if (c.always() && evaluation.self().find("keep_werror").orElse("none").equals("none")) {
            output.set(Key.OPTIONS, Value.of(List.of("no_werror")));
        }
        if (!c.always() || !cxx.always() || !fortran.never()) {
            List<Guarded<String>> all =
                    List.of(new Guarded<>(c, "c"), new Guarded<>(cxx, "c++"), new Guarded<>(fortran, "fortran"));
            output.set(Key.LANGUAGES, new Value.Items(output.values(all, Guard.ALWAYS)));
        }
    }

    /** The languages help to choose the compiler, so they can depend neither on it nor on anything else outside the package. */
    private Guard needed(String language, String command) {
        Guard used = evaluation.output().lookups().getOrDefault(command, Guard.NEVER);
        return evaluation
                .conditions()
                .withinPackage(declared.getOrDefault(language, Guard.NEVER).or(used));
    }
}
