package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Arguments;
import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@link Primitives} that take paths apart, put them together and ask what lies there. */
final class PathPrimitives {
    private static final Pattern MAY_HAVE_SLASHES =
            Pattern.compile(Py.OPEN + "(capture\\.output\\d|list\\.|dep\\.[\\w-]+\\.libs)");

    private static final Pattern LIBRARY_ROOT =
            Pattern.compile("^" + Py.hole("dep\\.([\\w-]+)\\.prefix") + "(/lib|/lib64)?$");

    private final Evaluation evaluation;

    PathPrimitives(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    @Nullable
    Function<Arguments, Object> function(String name) {
        Interpreter in = evaluation.in();
        Actions actions = evaluation.actions();
        return switch (name) {
            case "_join" ->
                arguments -> Actions.join(
                        arguments.positional().stream().map(Py::str).toList());
            case "working_dir" ->
                arguments -> actions.within(
                        arguments.text(0), arguments.get(1, "create", false).equals(true));
            case "_saved_file" -> arguments -> evaluation.sources().savedFile();
            case "_absolute" -> arguments -> actions.absolute(arguments.text(0));
            case "_from_source" ->
                arguments -> Actions.normal(Actions.join(List.of(Actions.SOURCE, arguments.text(0))));
            case "_split" -> arguments -> split(arguments.text(0));
            case "_exists" -> arguments -> exists(arguments.text(0), arguments.text(1));
            case "_search" ->
                arguments -> evaluation
                        .searches()
                        .matches(
                                arguments.get(-1, "flat", false).equals(true)
                                        ? arguments.text(0).replace("**", "*")
                                        : arguments.text(0),
                                arguments.text(1),
                                arguments.get(2, "bare", false).equals(true));
            case "_last_name" ->
                arguments -> Holes.isCommand(arguments.text(0))
                        ? in.each(evaluation.holes().commandName(arguments.text(0)), it -> it)
                        : lastName(arguments.text(0));
            case "_is_rooted" ->
                arguments -> Actions.isRooted(arguments.text(0))
                        ? true
                        : in.eachKnown(arguments.text(0), it -> Py.text(it).startsWith("/"));
            case "_library_owner" ->
                arguments -> LIBRARY_ROOT
                        .matcher(arguments.text(0))
                        .results()
                        .<Object>map(it -> it.group(1))
                        .findFirst()
                        .orElse(Py.NONE);
            default -> null;
        };
    }

    private static Object split(String path) {
        int slash = path.lastIndexOf('/');
        if (path.matches(Py.hole("dep\\.[\\w-]+\\.libs\\.first"))) {
            return PyList.tuple(
                    path.replace(".libs.first", ".libdir"), PyException.unsupported("the name of a library's file"));
        } else if (!lastName(path).equals(path.substring(slash + 1))) {
            throw new PyException("it computes with a value that only the build knows");
        }
        return PyList.tuple(path.substring(0, Math.max(0, slash)), path.substring(slash + 1));
    }

    private static String lastName(String path) {
        String last = path.substring(path.lastIndexOf('/') + 1);
        if (Actions.join(List.of("x", last)).startsWith(String.valueOf(Py.OPEN))
                || MAY_HAVE_SLASHES.matcher(last).find()) {
            throw new PyException("it computes with a value that only the build knows");
        }
        return Searches.lastName(last);
    }

    /** A look-up can tell whether a dependency has lib or lib64. */
    private Object exists(String path, String type) {
        Matcher folder = Pattern.compile(Py.hole("dep\\.([\\w-]+)\\.prefix") + "/(lib|lib64)")
                .matcher(path);
        if (path.matches(Py.hole("prefix") + "/lib(64)?")
                && !evaluation.actions().isOpen()
                && evaluation.system().matches("cmake|meson|autotools")) {
            // Those build systems are told to install into lib.
            return path.endsWith("/lib");
        } else if (!folder.matches()) {
            return Choice.of(evaluation.searches().exists(path, type));
        }
        evaluation.output().probe(folder.group(1));
        return folder.group(2).equals("lib");
    }
}
