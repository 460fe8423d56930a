package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.python.Arguments;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyObject;
import dev.hpcmaven.importers.python.Scope;
import dev.hpcmaven.importers.python.Stmt;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers a recipe's import statements: with the bundled modules, with Spack's names, or with another recipe. */
final class Imports {
    private static final Set<String> MODULES = Set.of(
            "os",
            "os.path",
            "shutil",
            "sys",
            "platform",
            "re",
            "warnings",
            "glob",
            "itertools",
            "pathlib",
            "shlex",
            "stat");
    private static final Pattern OTHER_RECIPE =
            Pattern.compile("(?:spack\\.pkg\\.\\w+\\.|spack_repo\\..*packages\\.|\\.\\.)(\\w+)(?:\\.package)?");

    private static final Pattern SPACK = Pattern.compile("spack|llnl|\\.+build_systems");
    private static final Pattern PACKAGE_OF_MODULES = Pattern.compile("spack(\\.(build_systems|pkg(\\.\\w+)?))?");

    /** A module, of which nothing may be known. */
    private record Module(String kind, Function<String, Optional<Object>> members, Interpreter in) implements PyObject {
        @Override
        public Object attribute(String name) {
            return members.apply(name).orElseThrow(() -> PyException.unsupported(kind + "." + name));
        }

        /** In a build, Spack puts the program in the place of a module with its name. */
        @Override
        public Object call(Arguments arguments) {
            return in.call(attribute(kind), arguments);
        }
    }

    private final Evaluation evaluation;
    private final Repositories repositories;
    private final Map<Path, Scope> loaded = new HashMap<>();
    private Path folder;

    Imports(Evaluation evaluation, Repositories repositories, Path folder) {
        this.evaluation = evaluation;
        this.repositories = repositories;
        this.folder = folder;
    }

    /** That of the recipe which is being run. */
    Path folder() {
        return folder;
    }

    void load(Stmt.Import statement, Scope scope) {
        Object module = module(statement.module());
        if (statement.member().equals("*")) {
            Matcher other = OTHER_RECIPE.matcher(statement.module());
            if (other.matches()) {
                imported(folder, other).ifPresent(it -> scope.variables().putAll(it.variables()));
            }
        } else if (statement.member().isEmpty()) {
            scope.variables().put(statement.as(), module);
        } else if (statement.module().endsWith("build_systems")) {
            scope.variables().put(statement.as(), new Module(statement.member(), evaluation::global, evaluation.in()));
        } else {
            try {
                scope.variables().put(statement.as(), evaluation.in().attribute(module, statement.member()));
            } catch (PyException e) {
                scope.variables().put(statement.as(), e);
            }
        }
    }

    Object module(String name) {
        Matcher other = OTHER_RECIPE.matcher(name);
        if (MODULES.contains(name) || name.endsWith(".tty")) {
            return evaluation
                    .definitions()
                    .bundled(name.endsWith(".tty") ? "tty" : "_" + name.replace('.', '_'))
                    .orElseThrow();
        } else if (other.matches()) {
            Path by = folder;
            return new Module(
                    other.group(1), member -> imported(by, other).flatMap(it -> it.find(member)), evaluation.in());
        } else if (SPACK.matcher(name).lookingAt()) {
            return new Module(
                    "spack",
                    member -> PACKAGE_OF_MODULES.matcher(name).matches() && member.matches("[a-z_]+")
                            ? Optional.of(module(name + "." + member))
                            : evaluation.global(member),
                    evaluation.in());
        }
        return new Module(name, member -> Optional.empty(), evaluation.in());
    }

    /** The recipe of another package. */
    Optional<Scope> recipe(String name) {
        return repositories.find(evaluation.recipe().folder(), name).map(file -> load(file, name));
    }

    /** The recipe that an import names, which may be another repository's for the same package. */
    private Optional<Scope> imported(Path by, Matcher module) {
        String name = module.group(1);
        return repositories.imported(by, module.group(), name).map(file -> load(file, name));
    }

    private Scope load(Path file, String name) {
        if (loaded.putIfAbsent(file, new Scope()) == null) {
            Path before = folder;
            folder = requireNonNull(file.getParent());
            loaded.put(file, evaluation.definitions().run(repositories.parse(file, name), Map.of()));
            folder = before;
        }
        return requireNonNull(loaded.get(file));
    }
}
