package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.python.Builtin;
import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.PyObject;
import dev.hpcmaven.importers.spack.internal.Names;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A version object.
 *
 * @param text a version, a range or a hole
 *
 */
record VersionValue(Evaluation evaluation, String text) implements PyObject {
    private static final Pattern PART = Pattern.compile("[0-9]+|[A-Za-z]+");
    private static final List<String> FORMS = List.of(
            "version",
            "version.major",
            "version.major_minor",
            "version.underscored",
            "version.dashed",
            "version.joined");
    private static final Map<String, String> SEPARATORS =
            Map.of("dotted", ".", "dashed", "-", "underscored", "_", "joined", "");

    @Override
    public String kind() {
        return "version";
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "string" -> text;
            case "dotted", "dashed", "underscored", "joined" ->
                derive(it -> it.replaceAll("[._-]", requireNonNull(SEPARATORS.get(name))), name);
            case "up_to" -> new Builtin(name, arguments -> upTo((int) Py.whole(arguments.get(0))));
            case "up_to_1", "up_to_2", "up_to_3" -> upTo(name.charAt(name.length() - 1) - '0');
            case "version" -> known(VersionValue::parts);
            case "isdevelop" ->
                new Builtin(name, any -> known(it -> Version.parse(it).isBranchName()));
            case "satisfies" ->
                new Builtin(
                        name,
                        arguments -> known(
                                it -> Conditions.range(Py.text(arguments.get(0)).replace("@", ""))
                                        .contains(Version.parse(it))));
            default -> throw PyException.unsupported("version." + name);
        };
    }

    private Object upTo(int count) {
        return derive(
                it -> {
                    List<MatchResult> parts = PART.matcher(it).results().toList();
                    int kept = Math.min(parts.size(), count < 0 ? parts.size() + count : count);
                    return kept <= 0 ? "" : it.substring(0, parts.get(kept - 1).end());
                },
                count == 1 ? "major" : count == 2 ? "major_minor" : "");
    }

    /** Keeps to a look-up where one gives the same for every version on the path. */
    private Object derive(UnaryOperator<String> change, String form) {
        if (text.matches(Py.hole("dep\\.[\\w-]+\\.version")) && !form.isEmpty()) {
            return new VersionValue(
                    evaluation, form.equals("dotted") ? text : text.replace(Py.CLOSE, '.') + form + Py.CLOSE);
        }
        if (text.matches(Py.hole("dep\\.[\\w-]+\\.version\\.major_minor")) && SEPARATORS.containsKey(form)) {
            return new VersionValue(
                    evaluation,
                    text.replace("major_minor", "major") + SEPARATORS.get(form) + text.replace("major_minor", "minor"));
        }
        Object cases = known(change::apply);
        Interpreter in = evaluation.in();
        for (String lookup : Py.isOpen(text) ? FORMS : List.<String>of()) {
            if (in.path().implies(in.truth(in.operate("==", cases, Py.hole(lookup))))) {
                return new VersionValue(evaluation, Py.hole(lookup));
            }
        }
        return in.each(cases, it -> new VersionValue(evaluation, Py.str(it)));
    }

    private Object known(Function<String, Object> operation) {
        return evaluation.in().eachKnown(text, it -> operation.apply(Py.str(it)));
    }

    private static PyList parts(String version) {
        return PyList.of(
                PyList.Kind.TUPLE,
                PART.matcher(version)
                        .results()
                        .map(MatchResult::group)
                        .map(it -> it.matches("\\d{1,18}") ? (Object) Long.valueOf(it) : it)
                        .toList());
    }

    @Override
    public Object item(Object key) {
        Interpreter in = evaluation.in();
        if (text.matches(Py.hole("dep\\.[\\w-]+\\.version")) && key instanceof Long at && at >= 0 && at < 3) {
            return text.replace(Py.CLOSE, '.')
                    + List.of("major", "minor", "patch").get(at.intValue())
                    + Py.CLOSE;
        }
        return known(it -> in.each(
                in.item(parts(it), key),
                part -> part instanceof PyList several
                        ? new VersionValue(
                                evaluation,
                                several.items().stream().map(Py::str).collect(joining(".")))
                        : part));
    }

    @Override
    public @Nullable Object operate(String operator, Object other) {
        if (operator.equals("contains") && other instanceof VersionValue member) {
            return member.known(it -> Conditions.range(text).contains(Version.parse(it)));
        } else if (operator.equals("len")) {
            return known(it -> (long) parts(it).items().size());
        } else if (!operator.matches("[<>]=?|==")) {
            return null;
        } else if (!(other instanceof VersionValue)) {
            return operator.equals("==") ? false : null;
        }
        VersionValue given = (VersionValue) other;
        Optional<Function<String, Guard>> foreign = foreign();
        if (foreign.isPresent() && !Py.isOpen(given.text)) {
            Function<String, Guard> holds = foreign.get();
            Guard same = operator.matches(">=|<") ? Guard.NEVER : holds.apply("=" + given.text);
            Guard later =
                    operator.equals("==") ? same : holds.apply(given.text + ":").and(same.not());
            return Choice.of(operator.startsWith("<") ? later.not() : later);
        }
        return known(mine -> given.known(theirs ->
                evaluation.in().operate(operator, (long) Version.parse(mine).compareTo(Version.parse(theirs)), 0L)));
    }

    /** For the version of a dependency or of the compiler, where it lies in a range. */
    private Optional<Function<String, Guard>> foreign() {
        Conditions conditions = evaluation.conditions();
        Matcher dependency =
                Pattern.compile(Py.hole("dep\\.([\\w-]+)\\.version")).matcher(text);
        if (dependency.matches()) {
            return Optional.of(versions -> conditions.of("^" + dependency.group(1) + "@" + versions));
        }
        List<String> families = Names.COMPILERS.stream()
                .filter(it -> evaluation.in().path().meets(conditions.compiler(it)))
                .toList();
        return text.equals(Py.hole("compiler.version")) && families.size() < Names.COMPILERS.size()
                ? Optional.of(versions -> families.stream()
                        .map(it -> conditions.of("%" + it + "@" + versions))
                        .reduce(Guard.NEVER, Guard::or))
                : Optional.empty();
    }

    @Override
    public Object iterated() {
        return known(VersionValue::parts);
    }

    @Override
    public Object plain() {
        return text;
    }
}
