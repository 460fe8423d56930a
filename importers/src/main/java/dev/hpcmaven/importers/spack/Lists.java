package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Texts that a recipe joins from conditional items. Each becomes an entry of {@code [build.lists]} once it is used. */
final class Lists {
    /** Up to this many outcomes, an entry for each is easier to read than a list. */
    private static final int FEW = 4;

    private static final Map<String, String> FORMS = Map.of(",", "", ";", ".list", " ", ".words", ":", ".path");

    private record Joined(String separator, List<Guarded<String>> items) {}

    private final Evaluation evaluation;
    private final Map<Joined, String> names = new HashMap<>();
    private final Map<String, Joined> all = new HashMap<>();
    private final Set<String> written = new HashSet<>();

    Lists(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    Optional<Object> join(String separator, List<Guarded<Object>> items) {
        Guard path = evaluation.in().path();
        if (!FORMS.containsKey(separator)
                || !items.stream().allMatch(this::isPlain)
                || (items.stream().filter(it -> !path.implies(it.guard())).count() <= FEW)) {
            return Optional.empty();
        }
        Joined joined = new Joined(
                separator,
                items.stream()
                        .map(it -> new Guarded<>(it.guard(), Py.text(it.value())))
                        .toList());
        String name = names.computeIfAbsent(joined, any -> "items" + (all.size() + 1));
        all.put(name, joined);
        Guard some = items.stream().map(Guarded::guard).reduce(Guard.NEVER, Guard::or);
        return Optional.of(path.implies(some) ? hole(name, separator) : Choice.of(some, hole(name, separator), ""));
    }

    private static String hole(String name, String separator) {
        return Py.hole("list." + name + FORMS.get(separator));
    }

    /** A list is filled in before any step runs. */
    private boolean isPlain(Guarded<Object> item) {
        return (item.value() instanceof String || item.value() instanceof PathValue)
                && !Py.text(item.value()).matches("(?s).*" + Py.OPEN + "(list|capture|each)\\..*")
                && !evaluation.searches().decide(item.guard());
    }

    /** Each text that a list can give. */
    Object outcomes(String name) {
        Joined joined = requireNonNull(all.get(name));
        PyList items = new PyList(PyList.Kind.LIST);
        joined.items().forEach(it -> items.add(it.guard(), it.value()));
        return evaluation
                .in()
                .eachList(items, texts -> texts.stream().map(Py::text).collect(joining(joined.separator())));
    }

    /** Adds a list to the descriptor, unless it is there. */
    void use(String name) {
        if (written.add(name)) {
            Output output = evaluation.output();
            output.values(requireNonNull(all.get(name)).items(), Guard.ALWAYS)
                    .forEach(item -> output.later(draft -> draft.add(Key.LISTS, name, item)));
        }
    }
}
