package dev.hpcmaven.importers.spack;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.spack.internal.Names;
import dev.hpcmaven.importers.spack.internal.SpackSpec;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A recipe's dependencies and languages. */
final class Dependencies {
    private static final List<String> USUAL_TYPES = List.of("build", "link");

    private static final Pattern ONE_VERSION = Pattern.compile("([\\w-]+@[=:]?)([\\w.-]+)(?=:?( |$))");
    private static final Pattern SETTING = Pattern.compile(" ([\\w-]+)=([^\\s,{]+)(?= |$)");

    private record Need(String name, String spec, List<String> types, Guard guard, int line) {}

    private final Evaluation evaluation;
    private final List<Need> needs = new ArrayList<>();
    private final Map<String, Guard> declared = new HashMap<>();
    private final Map<String, Guard> implied = new HashMap<>();
    private final Languages languages;
    private final List<Directive> forTests = new ArrayList<>();

    Dependencies(Evaluation evaluation) {
        this.evaluation = evaluation;
        this.languages = new Languages(evaluation);
    }

    /** Where the package depends on this one directly. */
    Guard declares(String name) {
        return Names.LANGUAGES.contains(name)
                ? languages.where(name)
                : declared.getOrDefault(Names.ofPackage(name), Guard.NEVER);
    }

    /** The direct dependencies that have one of these types, by name, each with where it is one. */
    SortedMap<String, Guard> direct(List<String> types) {
        SortedMap<String, Guard> direct = new TreeMap<>();
        needs.stream()
                .filter(need -> !Collections.disjoint(need.types(), types))
                .forEach(need -> direct.merge(need.name(), need.guard(), Guard::or));
        implied.forEach((name, guard) -> {
            if (types.contains("build") || (types.contains("link") && name.matches("cuda|hip"))) {
                direct.merge(name, guard, Guard::or);
            }
        });
        return direct;
    }

    /** Notes one that the descriptor has without listing it. */
    void implied(String name, Guard guard) {
        declared.merge(name, guard, Guard::or);
        implied.put(name, guard);
    }

    void read(Directive directive) {
        List<String> types = directive
                .find(2, "type")
                .map(it -> Directive.items(it).stream().map(Py::text).toList())
                .orElse(directive.kind().equals("extends") ? List.of("build", "run") : USUAL_TYPES);
        List<String> kept = Stream.of("build", "link", "run")
                .filter(it -> types.contains(it) || types.contains("all"))
                .toList();
        if (kept.isEmpty()) {
            forTests.add(directive);
        } else {
            read(directive, kept, directive.guard(evaluation.conditions(), 1));
        }
    }

    /** Spack merges the directives that share a package and a condition, so one for tests narrows the others too. */
    void narrowByTests(ToIntFunction<Directive> line) {
        for (Directive directive : forTests) {
            evaluation.part(line.applyAsInt(directive), directive.path(), () -> {
                String spec = Py.text(directive.arguments().get(0, "spec")).strip();
                String name = spec.split("[^\\w-]", 2)[0];
                needs.stream()
                        .filter(need -> !spec.equals(name) && need.name().equals(Names.ofPackage(name)))
                        .filter(need -> {
                            Guard guard = directive.guard(evaluation.conditions(), 1);
                            return guard.implies(need.guard()) && need.guard().implies(guard);
                        })
                        .toList()
                        .forEach(need -> read(directive, need.types(), need.guard()));
            });
        }
    }

    private void read(Directive directive, List<String> types, Guard guard) {
        evaluation.part(0, guard, () -> {
            List<SpackSpec> nodes =
                    SpackSpec.parse(Py.text(directive.arguments().get(0, "spec")));
            if (Names.LANGUAGES.contains(nodes.get(0).name())) {
                languages.declare(nodes.get(0).name(), guard);
                return;
            }
            String name = Names.ofPackage(nodes.get(0).name());
            String spec = nodes.stream()
                    .sorted(Comparator.comparing(it -> !it.edge().isEmpty() && !isCompiler(it)))
                    .map(this::text)
                    .collect(joining(" "));
            if (Conditions.checked(spec).name().isEmpty() || name.equals(evaluation.name())) {
                throw PyException.unsupported("a dependency on itself or without a name");
            }
            add(name, spec, types, guard);
            nodes.forEach(this::requireFixed);
            if (directive.find(3, "patches").isPresent()) {
                throw PyException.unsupported("a patch for a dependency");
            }
        });
    }

    /** An imported dependency may lack a build system, and has {@code ipo} only if its recipe mentions that. */
    private void requireFixed(SpackSpec node) {
        if (Catalogue.shippedNames().contains(Names.ofPackage(node.name()))) {
            return;
        }
        String wanted = node.settings().get("build_system");
        if (wanted != null && !evaluation.systemsOf(node.name()).contains(wanted)) {
            throw new PyException(
                    "it needs " + node.name() + " built with " + wanted + ", which is not how that is imported");
        } else if ("true".equals(node.settings().get("ipo"))) {
            throw PyException.unsupported("+ipo on a dependency");
        }
    }

    private static boolean isCompiler(SpackSpec node) {
        return node.edge().equals("%") && Names.COMPILERS.contains(Names.ofCompiler(node.name()));
    }

    private String text(SpackSpec node) {
        if (isCompiler(node)) {
            return "%"
                    + new SpackSpec("", Names.ofCompiler(node.name()), node.versions(), node.settings()).asDependency();
        }
        String system = node.settings().get(BuildSystems.VARIANT);
        boolean chooses = system != null
                && !Names.isExternal(node.name())
                && evaluation.systemsOf(node.name()).size() > 1;
        return (node.edge().isEmpty() ? "" : "^")
                + node.asDependency()
                + (chooses ? " " + BuildSystems.VARIANT + "=" + system : "");
    }

    void add(String name, String spec, List<String> types, Guard guard) {
        declared.merge(name, guard, Guard::or);
        needs.add(new Need(name, spec, types, guard, evaluation.in().line()));
    }

    /** Whether it has one that only its tests need, and that the descriptor therefore lacks. */
    boolean hasSomeForTests() {
        return !forTests.isEmpty();
    }

    /** The packages that are looked up and may not be below this one, each with where that is. */
    SortedMap<String, Guard> undeclared() {
        SortedMap<String, Guard> all = new TreeMap<>();
        evaluation.output().lookups().forEach((lookup, used) -> {
            String[] path = lookup.split("\\.");
            Guard undeclared =
                    path[0].equals("dep") ? used.and(declares(path[1]).not()) : Guard.NEVER;
            if (!undeclared.never()
                    && !undeclared.implies(evaluation.conditions().of("^" + path[1]))) {
                all.merge(path[1], undeclared, Guard::or);
            }
        });
        return all;
    }

    /** Comes after all else that has look-ups. */
    void write(boolean runsCommands) {
        Output output = evaluation.output();
        // Spack finds them anywhere below. That need not be so once the packages in between are the machine's.
        undeclared().forEach((name, where) -> add(name, name, USUAL_TYPES, where));
        Map<List<Object>, Need> merged = new LinkedHashMap<>();
        for (Need need : byValue(byVersion(needs))) {
            merged.merge(
                    List.of(need.spec(), need.types()),
                    need,
                    (one, other) -> with(one, one.spec(), one.guard().or(other.guard())));
        }
        for (Need need : merged.values()) {
            Value.Table table = Value.table("spec", need.spec());
            Value.Table typed = need.types().equals(USUAL_TYPES)
                    ? table
                    : table.with(
                            "type",
                            need.types().size() == 1 ? Value.of(need.types().get(0)) : Value.of(need.types()));
            if (!isRedundant(need, merged.values())) {
                evaluation.part(need.line(), need.guard(), () -> output.add(Key.DEPENDS, "spec", typed, need.guard()));
            }
        }
        languages.write(runsCommands);
    }

    /** A bare name adds nothing where the same package is needed anyway. */
    private boolean isRedundant(Need need, Collection<Need> all) {
        Guard others = all.stream()
                .filter(it -> it.name().equals(need.name())
                        && !it.spec().equals(need.spec())
                        && it.types().containsAll(need.types())
                        && !it.spec().contains("{{variant"))
                .map(Need::guard)
                .reduce(Guard.NEVER, Guard::or);
        boolean tool = need.types().equals(List.of("build"))
                || need.name().equals("cuda")
                || need.name().equals("hip");
        return need.spec().equals(need.name())
                && need.guard()
                        .implies(others.or(
                                tool && !need.types().contains("run")
                                        ? implied.getOrDefault(need.name(), Guard.NEVER)
                                        : Guard.NEVER));
    }

    private static Need with(Need need, String spec, Guard guard) {
        return new Need(need.name(), spec, need.types(), guard, need.line());
    }

    /** A dependency at the package's own version becomes one entry for all versions. */
    private List<Need> byVersion(List<Need> all) {
        Conditions conditions = evaluation.conditions();
        Map<String, Version> versions = conditions.versions().stream().collect(toMap(Version::toString, it -> it));

        List<Need> templated = new ArrayList<>();
        for (Need need : all) {
            Matcher match = ONE_VERSION.matcher(need.spec());
            Version version = match.lookingAt() ? versions.get(match.group(2)) : null;
            boolean same = version != null && need.guard().implies(conditions.version(version::equals));
            templated.add(
                    same
                            ? with(
                                    need,
                                    match.group(1) + "{{version}}" + need.spec().substring(match.end()),
                                    need.guard())
                            : need);
        }
        Map<String, Long> counts = templated.stream().collect(groupingBy(Need::spec, counting()));
        return IntStream.range(0, all.size())
                .mapToObj(i -> counts.getOrDefault(templated.get(i).spec(), 0L) > 2 ? templated.get(i) : all.get(i))
                .toList();
    }

    /** Likewise one that a loop passes each value of a variant on to. */
    private List<Need> byValue(List<Need> all) {
        Map<Need, List<Need>> replaced = new HashMap<>();
        Variants variants = evaluation.conditions().variants();

        Map<List<Object>, Map<String, Need>> groups = new LinkedHashMap<>();
        for (Need need : all) {
            for (MatchResult match : SETTING.matcher(need.spec()).results().toList()) {
                String spec = need.spec().substring(0, match.start(2)) + "{{variant." + match.group(1) + "}}"
                        + need.spec().substring(match.end());
                groups.computeIfAbsent(
                                List.of(match.group(1), spec, need.types(), need.line()), any -> new LinkedHashMap<>())
                        .putIfAbsent(match.group(2), need);
            }
        }
        groups.forEach((key, group) -> evaluation.part(0, Guard.of(group.size() > 1), () -> {
            String name = (String) key.get(0);
            Set<String> values =
                    variants.find(name).map(it -> it.values().keySet()).orElse(Set.of());
            boolean complete = !values.isEmpty()
                    && (group.keySet().containsAll(values)
                            || (Variants.isArchitectures(name) && group.size() * 2 > values.size()));
            Guard rest = variants.present(name)
                    .and(group.values().stream()
                            .map(it -> variants.forget(name, it.guard()))
                            .reduce(Guard.ALWAYS, Guard::and));
            if (complete
                    && group.values().stream().noneMatch(replaced::containsKey)
                    && group.entrySet().stream()
                            .allMatch(it -> it.getValue().guard().equals(rest.and(variants.has(name, it.getKey()))))) {
                Need first = group.values().iterator().next();
                group.values().forEach(need -> replaced.put(need, List.of()));
                replaced.put(first, List.of(with(first, (String) key.get(1), rest)));
            }
        }));
        return all.stream()
                .flatMap(need -> replaced.getOrDefault(need, List.of(need)).stream())
                .toList();
    }
}
