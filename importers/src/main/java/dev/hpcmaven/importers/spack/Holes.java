package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.spack.internal.Names;
import dev.hpcmaven.lockfile.descriptor.Variant;
import dev.hpcmaven.lockfile.graph.Lookups;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says what a text with holes can be, for a recipe that computes with it. */
final class Holes {
    private static final Pattern COMMAND = Pattern.compile(Py.hole("(cc|cxx|fc)"));
    private static final Pattern FOLDER = Pattern.compile(
            "(?s)" + Py.hole("(?:prefix|dep\\.([\\w-]+)\\.(?:prefix|libdir|includedir))") + "[^" + Py.OPEN + "]*");
    private static final List<String> LANGUAGES = List.of("cc", "cxx", "fc");

    /** The commands of each family of compilers, for those languages. */
    private static final Map<String, String> COMMANDS = Map.ofEntries(
            Map.entry("gcc", "gcc g++ gfortran"),
            Map.entry("clang", "clang clang++ flang"),
            Map.entry("oneapi", "icx icpx ifx"),
            Map.entry("aocc", "clang clang++ flang"),
            Map.entry("rocmcc", "amdclang amdclang++ amdflang"),
            Map.entry("nvhpc", "nvc nvc++ nvfortran"),
            Map.entry("cce", "craycc crayCC crayftn"),
            Map.entry("intel", "icc icpc ifort"),
            Map.entry("fj", "fcc FCC frt"),
            Map.entry("arm", "armclang armclang++ armflang"),
            Map.entry("pgi", "pgcc pgc++ pgfortran"),
            Map.entry("xl", "xlc xlc++ xlf"),
            Map.entry("xl_r", "xlc_r xlc++_r xlf_r"));

    private final Evaluation evaluation;

    Holes(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    /** Each text without holes that it can be. */
    Object fill(String text) {
        Matcher hole = Output.HOLE.matcher(text);
        if (!hole.find()) {
            return text;
        }
        return evaluation.in().each(answers(hole.group(1)), answer -> fill(text.replace(hole.group(), Py.str(answer))));
    }

    /** A compiler is known by its command's name. */
    Object standIn(String text) {
        return isCommand(text) ? evaluation.in().each(commandName(text), name -> "/" + name) : text;
    }

    /** A path is no plain word, and a folder of the stack's is none that a recipe can spell out. */
    static boolean differs(String open, String closed) {
        Matcher folder = FOLDER.matcher(open);
        boolean built = folder.matches() && (folder.group(1) == null || !Names.isExternal(folder.group(1)));
        return built || (Actions.isRooted(open) && !closed.startsWith("/"));
    }

    static boolean isCommand(String text) {
        return COMMAND.matcher(text).matches();
    }

    /** The name by which a build finds this compiler's wrapper on its {@code PATH}. */
    Object commandName(String hole) {
        int language = LANGUAGES.indexOf(hole.substring(1, hole.length() - 1));
        Object name = PyException.unsupported("the name of this compiler's command");
        for (String family : Names.COMPILERS) {
            String commands = COMMANDS.get(family);
            name = commands == null
                    ? name
                    : Choice.of(evaluation.conditions().compiler(family), commands.split(" ")[language], name);
        }
        return name;
    }

    private Object answers(String lookup) {
        Conditions conditions = evaluation.conditions();
        String[] path = lookup.split("\\.");
        return switch (lookup.equals("compiler.name") ? lookup : path[0]) {
            case "version" ->
                Choice.of(conditions.versions().stream()
                        .map(it -> new Guarded<Object>(conditions.version(it::equals), Lookups.ofVersion(it, lookup)))
                        .toList());
            case "target", "architecture" ->
                conditions.byTarget(it ->
                        lookup.equals("target") ? it.toString() : it.platform().architecture());
            case "compiler.name" -> {
                Object name = "other";
                for (String family : Names.COMPILERS) {
                    name = Choice.of(conditions.compiler(family), family, name);
                }
                yield name;
            }
            case "variant" -> values(path[1]);
            case "list" -> evaluation.lists().outcomes(path[1]);
            case "capture" -> throw new PyException("it computes with the output of a command");
            default -> throw new PyException("it computes with a value that only the build knows");
        };
    }

    /** Of a variant that takes any value, only the default can be worked out. */
    private Object values(String name) {
        Variants variants = evaluation.conditions().variants();
        PyException free = new PyException("it computes with the free value of a variant");
        Variants.Declared variant = variants.find(name)
                .filter(it -> it.type() != Variant.Type.MULTI)
                .orElseThrow(() -> free);
        if (variant.values().isEmpty()) {
            String usual = variant.defaults().get(0);
            return Choice.of(variants.has(name, usual), usual, free);
        }
        return Choice.of(variant.values().keySet().stream()
                .map(it -> new Guarded<Object>(variants.has(name, it), it))
                .toList());
    }
}
