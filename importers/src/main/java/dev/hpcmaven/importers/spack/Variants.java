package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyDict;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.PyObject;
import dev.hpcmaven.importers.spack.internal.Names;
import dev.hpcmaven.importers.spack.internal.SpackSpec;
import dev.hpcmaven.lockfile.descriptor.Variant;
import dev.hpcmaven.lockfile.spec.Condition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A recipe's variants, as questions. One may be declared several times; the last declaration that applies counts. */
final class Variants {

    /** What {@code conditional(...)} gives. */
    record Sometimes(List<Object> values, Object when) implements PyObject {
        @Override
        public Object plain() {
            return PyList.of(
                    PyList.Kind.TUPLE,
                    values.stream().map(it -> new ConditionalValue(it, when)).toList());
        }

        @Override
        public Object item(Object key) {
            return new ConditionalValue(values.get(Math.floorMod(Py.whole(key), values.size())), when);
        }
    }

    /** One of its values. */
    private record ConditionalValue(Object value, Object when) implements PyObject {
        @Override
        public Object attribute(String name) {
            return switch (name) {
                case "value" -> value;
                case "when" -> when;
                default -> throw PyException.unsupported("a conditional value's " + name);
            };
        }

        @Override
        public Object plain() {
            return value;
        }
    }

    /**
     * One variant.
     *
     * @param values where each is allowed; empty where any will do
     * @param groups of a multi-valued one, sets that exclude each other
     * @param plain values that stand for no feature, such as {@code none}
     * @param otherDefaults the declarations that have another default, each present only where it counts
     */
    record Declared(
            String name,
            Directive directive,
            Variant.Type type,
            List<String> defaults,
            Map<String, Guard> values,
            List<List<String>> groups,
            List<String> plain,
            Guard present,
            List<Declared> otherDefaults) {}

    private final Conditions conditions;
    private final Map<String, List<Directive>> directives = new LinkedHashMap<>();
    private final Map<String, Optional<Declared>> read = new HashMap<>();
    private final Map<String, Guard.Question> questions = new HashMap<>();
    private final Map<String, String> fixed = new HashMap<>();
    private Guard usual = Guard.ALWAYS;

    Variants(Conditions conditions) {
        this.conditions = conditions;
    }

    static boolean isArchitectures(String name) {
        return Names.USUAL_ARCHITECTURES.containsKey(name);
    }

    void declare(Directive directive) {
        directives
                .computeIfAbsent(Py.text(directive.arguments().get(0, "name")), any -> new ArrayList<>())
                .add(directive);
    }

    /** Of several declarations, the one for these builds gives the default. */
    void prefer(Guard builds) {
        usual = builds;
    }

    /** Decides a variant that a descriptor cannot leave open. */
    void fix(String name, String value) {
        fixed.put(name, value);
        directives.remove(name);
    }

    Optional<String> fixed(String name) {
        return Optional.ofNullable(fixed.get(name));
    }

    Map<String, List<Directive>> directives() {
        return directives;
    }

    Optional<Declared> find(String name) {
        if (!read.containsKey(name)) {
            // A variant's condition may name the variant itself.
            read.put(name, Optional.empty());
            try {
                read.put(name, merge(name, directives.getOrDefault(name, List.of())));
            } catch (PyException e) {
                read.remove(name);
                throw e;
            }
        }
        return requireNonNull(read.get(name));
    }

    Guard present(String name) {
        return fixed.containsKey(name)
                ? Guard.ALWAYS
                : find(name).map(Declared::present).orElse(Guard.NEVER);
    }

    /** Where the variant has all of these values, which commas separate. */
    Guard has(String name, String values) {
        if (fixed.containsKey(name)) {
            return Guard.of(values.equals(fixed.get(name)));
        }
        Guard all = present(name);
        for (String value : values.split(",", -1)) {
            all = all.never() || value.equals("*")
                    ? all
                    : all.and(has(find(name).orElseThrow(), SpackSpec.normal(value)));
        }
        return all;
    }

    private Guard has(Declared variant, String value) {
        List<String> values = List.copyOf(variant.values().keySet());
        List<String> allowed =
                isArchitectures(variant.name()) && variant.directive().flag("_implied") ? List.of() : values;
        if (new Variant(variant.name(), variant.type(), new TreeSet<>(), allowed, Condition.ALWAYS)
                .objection(Set.of(value))
                .isPresent()) {
            return Guard.NEVER;
        } else if (variant.type() == Variant.Type.MULTI || values.isEmpty()) {
            return conditions.fact(SpackSpec.setting(variant.name(), value), variant.present());
        }
        Guard.Question question = questions.computeIfAbsent(variant.name(), any -> ask(variant, values));
        // The answer "absent" cannot occur where the variant is present. There it goes with the last value.
        return question.is(i -> Math.min(i, values.size() - 1) == values.indexOf(value));
    }

    private Guard.Question ask(Declared variant, List<String> values) {
        List<String> specs = new ArrayList<>(
                values.stream().map(it -> SpackSpec.setting(variant.name(), it)).toList());
        if (!variant.present().always()) {
            specs.add("");
        }
        Guard.Question question = conditions.ask(specs.size());
        Guard exists = question.is(i -> i < values.size());
        conditions.add(Topic.named(
                question,
                specs,
                exists.and(variant.present()).or(exists.or(variant.present()).not())));
        return question;
    }

    /** Where the guard holds for some value of the variant. */
    Guard forget(String name, Guard guard) {
        Set<String> values = find(name).map(it -> it.values().keySet()).orElse(Set.of());
        Set<Guard.Question> others = ConditionWriter.questions(present(name));
        Guard result = guard;
        for (Guard.Question question : ConditionWriter.questions(guard)) {
            BitSet first = BitSet.valueOf(new long[] {1});
            if (!values.isEmpty()
                    && !others.contains(question)
                    && conditions.topic(question).holds(first).stream().anyMatch(it -> it.startsWith(name + "="))) {
                result = result.forSome(question);
            }
        }
        return result;
    }

    /** The switches that a guard depends on. */
    List<String> switches(Guard guard) {
        Set<Guard.Question> asked = ConditionWriter.questions(guard);
        return questions.entrySet().stream()
                .filter(it -> asked.contains(it.getValue())
                        && find(it.getKey()).orElseThrow().type() == Variant.Type.SWITCH)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    private Optional<Declared> merge(String name, List<Directive> all) {
        List<Declared> live = new ArrayList<>();
        Guard present = Guard.NEVER;
        for (int i = all.size() - 1; i >= 0; i--) {
            Guard own = all.get(i).guard(conditions, -1);
            if (!own.implies(present)) {
                live.add(single(name, all.get(i), own.and(present.not())));
            }
            present = present.or(own);
        }
        if (live.size() <= 1) {
            return live.stream().findFirst();
        }
        Declared main = live.stream()
                .filter(it -> it.present().meets(usual))
                .findFirst()
                .orElse(live.get(0));
        Map<String, Guard> values = new LinkedHashMap<>();
        live.forEach(each ->
                each.values().forEach((value, where) -> values.merge(value, where.and(each.present()), Guard::or)));
        List<Declared> otherDefaults = new ArrayList<>();
        for (Declared each : live) {
            boolean replaced = each.values().size() == 1 && each.type() != Variant.Type.MULTI;
            boolean alike = each.type() == main.type() && (each.defaults().equals(main.defaults()) || replaced);
            otherDefaults.addAll(alike ? List.of() : List.of(each));
        }
        if (main.type() == Variant.Type.SWITCH) {
            values.keySet().retainAll(main.values().keySet());
        }
        return Optional.of(new Declared(
                name,
                main.directive(),
                main.type(),
                main.defaults(),
                main.values().isEmpty() ? Map.of() : values,
                main.groups(),
                main.plain(),
                present,
                otherDefaults));
    }

    private Declared single(String name, Directive directive, Guard present) {
        Object given = directive.find(3, "values").orElse(Py.NONE);
        Optional<Object> initial = directive.find(1, "default");
        List<List<String>> groups = new ArrayList<>();
        List<String> plain = List.of();
        Map<String, Guard> values = new LinkedHashMap<>();
        if (given instanceof PyInstance sets) {
            initial = Optional.of(sets.attribute("default"));
            plain = Directive.items(sets.attribute("plain")).stream()
                    .map(Py::str)
                    .toList();
            Directive.items(sets.attribute("groups"))
                    .forEach(group -> groups.add(collect(group, Guard.ALWAYS, values)));
        } else if (given instanceof PyList || given instanceof Sometimes) {
            collect(given, Guard.ALWAYS, values);
        } else if (given instanceof PyDict keys) {
            collect(PyList.of(keys.toMap().keySet()), Guard.ALWAYS, values);
        } else if (given instanceof PyException failure) {
            throw failure;
        }
        boolean multi = directive.flag("multi") || given instanceof PyInstance;
        List<String> defaults = Directive.items(initial.orElse(false)).stream()
                .map(Py::str)
                .flatMap(it -> multi ? Stream.of(it.split(",")) : Stream.of(it))
                .map(it -> SpackSpec.normal(it.strip()))
                .toList();
        if (isArchitectures(name)) {
            // A descriptor always names its GPUs, so that a bundle does not depend on the machine that built it.
            values.keySet().removeIf(it -> it.matches("none|auto"));
            groups.clear();
            String common = values.isEmpty() || values.containsKey(Names.USUAL_ARCHITECTURES.get(name))
                    ? requireNonNull(Names.USUAL_ARCHITECTURES.get(name))
                    : values.keySet().iterator().next();
            defaults = defaults.stream()
                    .map(it -> it.matches("none|auto") ? common : it)
                    .toList();
        }
        // A spec is split at its commas, so none can ask for such a value.
        values.keySet().removeIf(it -> groups.isEmpty() && it.contains(","));
        Variant.Type type = multi ? Variant.Type.MULTI : Variant.Type.TEXT;
        if (!multi
                && Set.of("true", "false").containsAll(defaults)
                && Set.of("true", "false").containsAll(values.keySet())) {
            type = Variant.Type.SWITCH;
            Stream.of("true", "false").forEach(it -> values.putIfAbsent(it, Guard.ALWAYS));
        } else if (!multi && values.isEmpty() && initial.orElse("") instanceof Long) {
            type = Variant.Type.INTEGER;
        } else if (!values.isEmpty()) {
            defaults.forEach(it -> values.putIfAbsent(it, Guard.ALWAYS));
        }
        check(
                name,
                type,
                Stream.concat(defaults.stream(), values.keySet().stream()).toList());
        return new Declared(name, directive, type, defaults, values, groups, plain, present, List.of());
    }

    private static void check(String name, Variant.Type type, List<String> values) {
        Variant any = new Variant(name, type, new TreeSet<>(), List.of(), Condition.ALWAYS);
        if (!name.matches("(?!(target|platform)$)\\w[\\w-]*")
                || values.stream()
                        .anyMatch(it -> it.matches("(?s).*[,'].*")
                                || Py.isOpen(it)
                                || any.objection(Set.of(it)).isPresent())) {
            throw PyException.unsupported("this variant's name or value");
        }
    }

    /** Adds values with where they are allowed, and gives their names. */
    List<String> collect(Object given, Guard allowed, Map<String, Guard> into) {
        List<String> names = new ArrayList<>();
        if (given instanceof Sometimes some) {
            names.addAll(collect(PyList.of(some.values()), allowed.and(conditions.of(some.when())), into));
        } else if (given instanceof ConditionalValue one) {
            names.addAll(collect(one.value(), allowed.and(conditions.of(one.when())), into));
        } else if (given instanceof PyList list) {
            list.items().forEach(item -> names.addAll(collect(item, allowed, into)));
        } else {
            names.add(SpackSpec.normal(Py.str(given)));
            into.merge(names.get(0), allowed, Guard::or);
        }
        return names;
    }
}
