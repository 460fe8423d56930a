package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.spack.internal.Names;
import dev.hpcmaven.importers.spack.internal.SpackSpec;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.Version;
import dev.hpcmaven.lockfile.spec.VersionRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns specs into guards. Only Linux on the plugin's targets is possible, and only the versions that the recipe lists. */
final class Conditions {
    private static final List<Target> TARGETS = List.of(Target.values());

    private final String name;
    private final Guard.Space space = new Guard.Space();
    private final Map<Guard.Question, Topic> topics = new HashMap<>();
    private final Map<String, Guard> facts = new HashMap<>();
    private final Set<Guard.Question> factQuestions = new HashSet<>();
    private final Map<String, Guard> ranges = new HashMap<>();
    private final Map<String, VersionRange> parsedRanges = new HashMap<>();

    private final Map<BitSet, String> writtenRanges = new HashMap<>();
    private final Guard.Question target = space.ask(TARGETS.size());
    private final Guard.Question compiler = space.ask(Names.COMPILERS.size() + 1);
    private final Variants variants = new Variants(this);
    private final Unknowns unknowns;
    private final Function<String, List<String>> systems;
    private List<Version> versions = List.of();
    private Guard.Question version = space.ask(1);

    /** {@code systems} gives the build systems of another package. */
    Conditions(String name, IntSupplier line, Function<String, List<String>> systems) {
        this.systems = systems;
        this.name = name;
        this.unknowns = new Unknowns(this, line);
        add(new Topic(target, Conditions::targets, Guard.ALWAYS));
        add(Topic.named(
                compiler,
                Stream.concat(Names.COMPILERS.stream().map("%"::concat), Stream.of(""))
                        .toList(),
                Guard.ALWAYS));
    }

    Variants variants() {
        return variants;
    }

    Unknowns unknowns() {
        return unknowns;
    }

    Guard.Question ask(int answers) {
        return space.ask(answers);
    }

    void add(Topic topic) {
        topics.put(topic.question(), topic);
    }

    Topic topic(Guard.Question question) {
        return requireNonNull(topics.get(question));
    }

    /** Comes before any spec is read. */
    void declare(Collection<Version> all) {
        versions = all.stream().sorted().toList();
        version = space.ask(versions.size());
        add(new Topic(
                version,
                answers -> List.of("@" + writtenRanges.computeIfAbsent((BitSet) answers.clone(), this::range)),
                Guard.ALWAYS));
    }

    /** Oldest first. */
    List<Version> versions() {
        return versions;
    }

    Guard version(Predicate<Version> test) {
        return version.is(i -> test.test(versions.get(i)));
    }

    Guard target(Predicate<Target> test) {
        return target.is(i -> test.test(TARGETS.get(i)));
    }

    /** A value that depends on the target. */
    Object byTarget(Function<Target, Object> value) {
        return Choice.of(TARGETS.stream()
                .map(cpu -> new Guarded<>(target(cpu::equals), value.apply(cpu)))
                .toList());
    }

    Guard compiler(String family) {
        return compiler.is(i -> i == Names.COMPILERS.indexOf(family));
    }

    /** Something that is independent of the other questions, except that it can hold only {@code within}. */
    Guard fact(String spec, Guard within) {
        if (within.never()) {
            return within;
        }
        return facts.computeIfAbsent(spec, any -> {
            checked(spec);
            Guard.Question question = space.ask(2);
            Guard holds = question.is(i -> i == 0);
            factQuestions.add(question);
            add(Topic.named(question, List.of(spec, ""), holds.not().or(within)));
            return holds.and(within);
        });
    }

    /** Where a guard holds with some compiler, dependencies and machine. */
    Guard withinPackage(Guard guard) {
        Guard result = unknowns.forget(guard).forSome(compiler);
        for (Guard.Question question : ConditionWriter.questions(result)) {
            result = factQuestions.contains(question) ? result.forSome(question) : result;
        }
        return result;
    }

    /** A {@code when} argument: a spec, a boolean or nothing. */
    Guard of(Object condition) {
        if (condition instanceof Boolean || Py.isNone(condition)) {
            return Guard.of(!condition.equals(false));
        }
        Guard all = Guard.ALWAYS;
        for (SpackSpec node : SpackSpec.parse(Py.text(condition))) {
            boolean own = node.edge().isEmpty()
                    && (node.name().isEmpty() || Names.ofPackage(node.name()).equals(Names.ofPackage(name)));
            all = all.never() ? all : all.and(own ? own(node) : other(node));
        }
        return all;
    }

    private Guard own(SpackSpec node) {
        Guard all = Guard.ALWAYS;
        if (!node.versions().isEmpty() && !node.versions().equals(":")) {
            all = ranges.computeIfAbsent(node.versions(), text -> {
                BitSet members = members(text);
                writtenRanges.putIfAbsent(members, text);
                return version.is(members::get);
            });
        }
        for (Map.Entry<String, String> setting : node.settings().entrySet()) {
            all = all.never() ? all : all.and(setting(setting.getKey(), setting.getValue()));
        }
        return all;
    }

    private Guard setting(String key, String value) {
        String[] triple = (value + "-None-None").split("-");
        return switch (key) {
            case "platform" -> Guard.of(value.equals("linux") || value.equals("None"));
            case "target" ->
                target(cpu ->
                        value.equals("None") || Stream.of(value.split(",")).anyMatch(it -> within(cpu, it)));
            case "arch" ->
                setting("platform", triple[0]).and(setting("target", triple[2])).and(setting("os", triple[1]));
            case "os" -> system(value);
            default -> variants.has(key, value);
        };
    }

    private Guard system(String value) {
        if (value.matches(
                "None|(high)?sierra|elcapitan|yosemite|mojave|catalina|bigsur|monterey|ventura|sonoma|sequoia|tahoe|windows.*")) {
            return Guard.of(value.equals("None"));
        }
        return unknowns.ask("a condition on the Linux distribution is not supported");
    }

    private static boolean within(Target cpu, String range) {

        String[] ends = range.split(":", -1);
        if (ends.length == 1 || ends[1].isEmpty()) {
            return cpu.matches(range);
        }
        return (ends[0].isEmpty() || cpu.matches(ends[0] + ":"))
                && TARGETS.stream().anyMatch(it -> it.matches(ends[1]) && it.matches(cpu + ":"));
    }

    private Guard other(SpackSpec node) {
        String family = Names.ofCompiler(node.name());
        SpackSpec rest = new SpackSpec("", "", "", new LinkedHashMap<>(node.settings()));
        if (Names.FOREIGN.contains(family)) {
            return Guard.NEVER;
        } else if (Names.LANGUAGES.contains(family)) {
            return Guard.ALWAYS;
        } else if (node.edge().equals("%") && Names.COMPILERS.contains(family)) {
            Guard used = compiler(family).and(own(rest));
            return node.versions().isEmpty()
                    ? used
                    : used.and(fact("%" + family + "@" + node.versions(), compiler(family)));
        }
        rest.settings().keySet().removeIf(key -> !key.equals("platform") && !key.equals("target"));
        node.settings().keySet().removeAll(rest.settings().keySet());
        String system = node.settings().remove("build_system");
        if (system != null) {
            return builtWith(node.name(), system).and(own(rest)).and(other(node));
        }
        String bare = "^" + Names.ofPackage(node.name());
        String full = "^" + node.asDependency();
        if (full.equals(bare + (node.versions().isEmpty() ? "" : "@" + node.versions()))
                && !node.settings().isEmpty()) {
            // Unlike a demand, a condition may name a variant of an external: the stack can declare it.
            full += node.settings().entrySet().stream()
                    .map(it -> " " + SpackSpec.setting(it.getKey(), it.getValue()))
                    .collect(joining());
        }
        return own(rest).and(full.equals(bare) ? fact(bare, Guard.ALWAYS) : fact(full, fact(bare, Guard.ALWAYS)));
    }

    private Guard builtWith(String other, String system) {
        List<String> theirs = systems.apply(other);
        String bare = "^" + Names.ofPackage(other);
        if (theirs.isEmpty()) {
            return unknowns.ask("a condition on this dependency's build system is not supported");
        }
        return theirs.size() > 1 && theirs.contains(system)
                ? fact(bare + " " + SpackSpec.setting(BuildSystems.VARIANT, system), fact(bare, Guard.ALWAYS))
                : Guard.of(theirs.contains(system));
    }

    /** The versions for which a guard holds, if it depends on nothing else. */
    Optional<String> asVersions(Guard guard) {
        BitSet members = new BitSet();
        IntStream.range(0, versions.size())
                .filter(i -> guard.meets(version.is(other -> other == i)))
                .forEach(members::set);
        return Optional.of(members)
                .filter(it -> version.is(it::get).equals(guard))
                .map(it -> "@" + range(it));
    }

    static VersionRange range(String text) {
        return checked("@" + text).versions();
    }

    static Spec checked(String spec) {
        try {
            return Spec.parse(spec);
        } catch (StackException e) {
            throw PyException.unsupported("this spec's syntax");
        }
    }

    private BitSet members(String range) {
        VersionRange parsed = parsedRanges.computeIfAbsent(range, Conditions::range);
        BitSet members = new BitSet();
        IntStream.range(0, versions.size())
                .filter(i -> parsed.contains(versions.get(i)))
                .forEach(members::set);
        return members;
    }

    /** A range is left open at the ends of the list, so that a version added later is treated like its neighbour. */
    private String range(BitSet answers) {
        List<String> parts = new ArrayList<>();
        for (int from = answers.nextSetBit(0); from >= 0; from = answers.nextSetBit(answers.nextClearBit(from))) {
            int to = answers.nextClearBit(from) - 1;
            String low = from == 0 ? "" : versions.get(from).toString();
            String high = to == versions.size() - 1 ? "" : versions.get(to).toString();
            String run = low.equals(high) ? low : low + ":" + high;
            if (members(run).cardinality() == to - from + 1) {
                parts.add(run);
            } else {
                versions.subList(from, to + 1).forEach(each -> parts.add("=" + each));
            }
        }
        return String.join(",", parts);
    }

    private static List<String> targets(BitSet answers) {
        List<Target> chosen = answers.stream()
                .mapToObj(TARGETS::get)
                .sorted(Comparator.comparingInt(it -> it.ancestors().size()))
                .toList();
        List<String> parts = new ArrayList<>();
        for (Target cpu : chosen) {
            if (parts.stream().noneMatch(cpu::matches)) {
                parts.add(cpu
                        + (TARGETS.stream().filter(it -> it.matches(cpu + ":")).allMatch(chosen::contains) ? ":" : ""));
            }
        }
        return List.of("target=" + String.join(",", parts));
    }
}
