package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.draft.When;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The entries of the descriptor, kept until the whole recipe has been evaluated. */
final class Output {
    static final Pattern HOLE = Pattern.compile(Py.OPEN + "([^" + Py.CLOSE + "]*)" + Py.CLOSE);
    private static final List<List<String>> SWITCH_FORMS = List.of(
            List.of("on_off", "ON", "OFF"), List.of("enable", "enable", "disable"), List.of("with", "with", "without"));

    private final Recipe recipe;
    private final Conditions conditions;
    private final Consumer<String> lists;
    private final OwnFiles files;
    private final List<Consumer<Draft>> writes = new ArrayList<>();
    private final Map<Map.Entry<Integer, String>, Guard> leftovers = new LinkedHashMap<>();
    private final List<Guard> refused = new ArrayList<>();
    private final Map<String, Guard> lookups = new TreeMap<>();
    private final Set<String> probed = new TreeSet<>();
    private final Map<List<Guard>, List<When>> spelt = new HashMap<>();

    /** {@code lists} is told the name of each list that a text looks up. */
    Output(Recipe recipe, Conditions conditions, Consumer<String> lists) {
        this.lists = lists;
        this.files = new OwnFiles(recipe, this);
        this.recipe = recipe;
        this.conditions = conditions;
    }

    void later(Consumer<Draft> write) {
        writes.add(write);
    }

    void set(Key key, Value value) {
        later(draft -> draft.set(key, value));
    }

    void writeTo(Draft draft) {
        writes.forEach(write -> write.accept(draft));
    }

    void leftover(int line, String reason, Guard where) {
        leftovers.merge(
                Map.entry(line, HOLE.matcher(reason).replaceAll("...")),
                conditions.unknowns().forget(where),
                Guard::or);
    }

    /** Where some leftover applies. */
    Guard unsettled() {
        return leftovers.values().stream().reduce(Guard.NEVER, Guard::or);
    }

    /** The number of leftovers and conflicts so far. */
    int objections() {
        return leftovers.size() + refused.size();
    }

    /** Comes last. A leftover that only touches builds which a conflict refuses is none. */
    void finish() {
        leftovers.forEach((what, where) -> {
            Guard open = where;
            Set<Guard.Question> asked = ConditionWriter.questions(where);
            for (Guard conflict : refused) {
                open = !conflict.always() && asked.containsAll(ConditionWriter.questions(conflict))
                        ? open.and(conflict.not())
                        : open;
            }
            if (!open.never()) {
                widest(where)
                        .forEach(when -> later(draft -> draft.leftover(recipe, what.getKey(), what.getValue(), when)));
            }
        });
    }

    /** A condition that is too involved loses its last questions, until it can be written. */
    private List<When> widest(Guard guard) {
        try {
            return when(guard, Guard.ALWAYS);
        } catch (PyException tooInvolved) {
            List<Guard.Question> questions = List.copyOf(ConditionWriter.questions(guard));
            return widest(questions.subList(questions.size() / 2, questions.size()).stream()
                    .reduce(guard, Guard::forSome, Guard::and));
        }
    }

    List<When> when(Guard open, Guard openWithin) {
        Guard guard = settled(open);
        Guard within = settled(openWithin);
        return guard.never()
                ? List.of()
                : spelt.computeIfAbsent(
                        List.of(guard, within), any -> ConditionWriter.write(conditions, guard, within));
    }

    private Guard settled(Guard guard) {
        return conditions.unknowns().settle(guard, this::leftover);
    }

    void conflict(String name, Guard guard, String message) {
        for (When when : when(guard, Guard.ALWAYS)) {
            String spec = when.when().isEmpty() ? name : when.when().get(0);
            When rest =
                    new When(when.when().stream().skip(1).toList(), when.unless(), when.whenAny(), when.unlessAny());
            Value.Table table = message.isBlank()
                    ? Value.table("spec", spec)
                    : Value.table("spec", spec).with("message", prose(message));
            later(draft -> draft.add(Key.CONFLICTS, entry("spec", table, rest)));
        }
        refused.add(conditions.unknowns().forget(guard.not()).not());
    }

    static String prose(String text) {
        return HOLE.matcher(text).replaceAll("...").strip().replaceAll("\\s+", " ");
    }

    /** Adds a table to a list, or only its value under {@code key} if there is nothing else to say. */
    void add(Key list, String key, Value.Table table, Guard guard) {
        when(guard, Guard.ALWAYS).forEach(when -> later(draft -> draft.add(list, entry(key, table, when))));
    }

    static Value entry(String key, Value.Table table, When when) {
        boolean bare = when.equals(When.ALWAYS) && table.entries().keySet().equals(Set.of(key));
        return bare ? requireNonNull(table.entries().get(key)) : table.when(when);
    }

    /** Conditional texts as a list's entries, with neighbours folded into one where a look-up says the same. */
    List<Value> values(List<Guarded<String>> texts, Guard within) {
        List<Guarded<String>> folded = new ArrayList<>();
        texts.forEach(text -> fold(folded, text));
        List<Value> values = new ArrayList<>();
        for (Guarded<String> text : folded) {
            Guard guard = text.guard().and(answerable(text.value()));
            when(guard, within)
                    .forEach(when ->
                            values.add(Value.conditional("value", text(text.value(), guard.and(within)), when)));
        }
        return values;
    }

    private void fold(List<Guarded<String>> earlier, Guarded<String> next) {
        for (int i = earlier.size() - 1; i >= 0 && !earlier.get(i).guard().meets(next.guard()); i--) {
            Guarded<String> other = earlier.get(i);
            Optional<String> both = other.value().equals(next.value())
                    ? Optional.of(next.value())
                    : switched(other, next).or(() -> switched(next, other));
            if (both.isPresent()) {
                earlier.set(i, new Guarded<>(other.guard().or(next.guard()), both.get()));
                return;
            }
        }
        earlier.add(next);
    }

    private Optional<String> switched(Guarded<String> on, Guarded<String> off) {
        for (List<String> form : SWITCH_FORMS) {
            int at = form.get(1).equals("ON")
                    ? on.value().lastIndexOf("ON")
                    : on.value().indexOf(form.get(1));
            String start = on.value().substring(0, Math.max(0, at));
            String end = at < 0 ? "" : on.value().substring(at + form.get(1).length());
            if (at >= 0 && off.value().equals(start + form.get(2) + end)) {
                Variants variants = conditions.variants();
                return variants.switches(on.guard()).stream()
                        .filter(name -> on.guard().implies(variants.has(name, "true"))
                                && off.guard().implies(variants.has(name, "false")))
                        .findFirst()
                        .map(name -> start + Py.hole("variant." + name + "." + form.get(0)) + end);
            }
        }
        return Optional.empty();
    }

    /** Where the variants that a text looks up exist. */
    private Guard answerable(String text) {
        if (!Py.isOpen(text)) {
            return Guard.ALWAYS;
        }
        return HOLE.matcher(text)
                .results()
                .map(it -> it.group(1).split("\\."))
                .filter(path -> path[0].equals("variant"))
                .map(path -> conditions.variants().present(path[1]))
                .reduce(Guard.ALWAYS, Guard::and);
    }

    /** A text with its holes as look-ups. */
    Value text(String text, Guard used) {
        if (OwnFiles.areIn(text)) {
            files.bring(text);
        }
        if (!Py.isOpen(text)) {
            return Value.of(Value.literal(text));
        } else if (text.contains(Py.hole("os"))) {
            throw PyException.unsupported("the name of the Linux distribution");
        }
        String result = Searches.asLookups(text);
        for (String name : probed) {
            result = result.replaceAll(
                    Pattern.quote(Py.hole("dep." + name + ".prefix")) + "/lib\\b", Py.hole("dep." + name + ".libdir"));
        }
        for (MatchResult hole : HOLE.matcher(result).results().toList()) {
            lookups.merge(hole.group(1), conditions.unknowns().forget(used), Guard::or);
            if (hole.group(1).startsWith("list.")) {
                lists.accept(hole.group(1).split("\\.", -1)[1]);
            }
        }
        return Value.of(HOLE.matcher(Value.literal(result)).replaceAll("{{$1}}"));
    }

    /** Notes that the recipe tells this dependency's {@code lib} from its {@code lib64}, as {@code libdir} does. */
    void probe(String dependency) {
        probed.add(dependency);
    }

    /** The look-ups written so far, and where each is used. */
    Map<String, Guard> lookups() {
        return lookups;
    }
}
