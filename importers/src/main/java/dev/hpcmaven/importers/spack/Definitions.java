package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.python.Arguments;
import dev.hpcmaven.importers.python.Builtin;
import dev.hpcmaven.importers.python.Expr;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.PyObject;
import dev.hpcmaven.importers.python.Scope;
import dev.hpcmaven.importers.python.Stmt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs modules and class bodies: imports, classes, directives and decorators. */
final class Definitions {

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
    private static final Set<String> DIRECTIVES = Set.of(
            "version",
            "variant",
            "depends_on",
            "extends",
            "conflicts",
            "requires",
            "provides",
            "patch",
            "resource",
            "license",
            "redistribute",
            "build_system",
            "generator",
            "_gpu",
            "_leftover");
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
    private final Scope library = new Scope();
    private final Map<Path, Scope> loaded = new HashMap<>();
    private List<Object> contexts = new ArrayList<>();
    private Map<String, Object> defaults = Map.of();
    private Path folder;
    private @Nullable PyClass current;
    private boolean strict;

    Definitions(Evaluation evaluation, Repositories repositories, Path folder) {
        this.evaluation = evaluation;
        this.repositories = repositories;
        this.folder = folder;
    }

    /** A name from the bundled modules. Its definition runs as it would have before the recipe. */
    Optional<Object> bundled(String name) {
        Stmt statement = Library.definition(name);
        if (statement != null && !library.variables().containsKey(name)) {
            List<Object> outerContexts = contexts;
            Map<String, Object> outerDefaults = defaults;
            contexts = new ArrayList<>();
            defaults = Map.of();
            try {
                evaluation.in().everywhere(() -> evaluation.in().run(List.of(statement), library));
            } finally {
                contexts = outerContexts;
                defaults = outerDefaults;
            }
        }
        return library.find(name);
    }

    /** Whether a problem ends the statement, instead of being reported. */
    boolean isStrict() {
        return strict;
    }

    Scope run(List<Stmt> module, Map<String, Object> given) {
        Scope scope = new Scope();
        scope.variables().putAll(given);
        body(module, scope);
        return scope;
    }

    /** A variable that cannot be worked out is a problem only once the build uses it. */
    private void body(List<Stmt> statements, Scope scope) {
        for (Stmt statement : statements) {
            boolean before = strict;
            List<Expr> targets =
                    statement instanceof Stmt.Assign it && !isDecorated(it.value()) ? it.targets() : List.of();
            strict = before || (!targets.isEmpty() && targets.stream().allMatch(Expr.Name.class::isInstance));
            try {
                evaluation.in().run(List.of(statement), scope);
            } catch (PyException e) {
                if (before) {
                    throw e;
                }
                targets.forEach(target -> scope.variables().put(((Expr.Name) target).name(), e));
            } finally {
                strict = before;
            }
        }
    }

    private static boolean isDecorated(Expr value) {
        return value instanceof Expr.Call call
                && call.arguments().size() == 1
                && (call.arguments().get(0) instanceof Expr.Lambda
                        || isDecorated(call.arguments().get(0)));
    }

    PyClass define(Stmt.ClassDef statement, Scope outer) {
        List<PyClass> bases = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        for (Expr base : statement.bases()) {
            if (base instanceof Expr.Other other) {
                unknown.add(other.what());
            } else if (base instanceof Expr.Keyword) {
                unknown.add("a metaclass");
            } else {
                base(base, outer).ifPresentOrElse(bases::add, () -> unknown.add("a base class from elsewhere"));
            }
        }
        Scope scope = new Scope(outer, Guard.ALWAYS).asClassBody();
        PyClass enclosing = current;
        PyClass defined = new PyClass(evaluation, statement.name(), statement.line(), bases, scope);
        current = defined;
        unknown.forEach(what -> directive("_leftover", Arguments.of(what)));
        if (statement.body().stream().findFirst().orElse(statement) instanceof Stmt.Evaluate it
                && it.value() instanceof Expr.Constant doc) {
            scope.variables().put("__doc__", doc.value());
        }
        try {
            body(statement.body(), scope);
        } finally {
            current = enclosing;
        }
        return defined;
    }

    private Optional<PyClass> base(Expr base, Scope outer) {
        try {
            return evaluation.in().evaluate(base, outer) instanceof PyClass known
                    ? Optional.of(known)
                    : Optional.empty();
        } catch (PyException e) {
            return Optional.empty();
        }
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
            return bundled(name.endsWith(".tty") ? "tty" : "_" + name.replace('.', '_'))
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
            loaded.put(file, run(repositories.parse(file, name), Map.of()));
            folder = before;
        }
        return requireNonNull(loaded.get(file));
    }

    /** Directives and decorators. */
    Optional<Object> find(String name) {
        if (DIRECTIVES.contains(name)) {
            return Optional.of(new Builtin(name, arguments -> directive(name, arguments)));
        }
        return Optional.ofNullable(
                switch (name) {
                    case "when" -> new Builtin(name, arguments -> when(arguments.get(0)));
                    case "default_args" -> new Builtin(name, arguments -> withDefaults(arguments.named()));
                    case "conditional" ->
                        new Builtin(
                                name,
                                arguments -> new Variants.Sometimes(
                                        arguments.positional(), arguments.get(-1, "when", true)));
                    case "run_before", "run_after" ->
                        new Builtin(
                                name,
                                arguments -> new Builtin(name, function -> hook(name, arguments, function.get(0))));
                    case "property", "classproperty", "staticmethod", "classmethod" ->
                        new Builtin(name, arguments -> new PyClass.Decorated(name, arguments.get(0)));
                    case "object" -> new PyClass(evaluation, name, 0, List.of(), new Scope());
                    default -> null;
                });
    }

    private PyClass open() {
        if (current == null) {
            throw PyException.unsupported("a directive outside a class");
        }
        return current;
    }

    private Object directive(String kind, Arguments arguments) {
        Map<String, Object> named = new LinkedHashMap<>(defaults);
        named.putAll(arguments.named());
        // A patch for a dependency is not one of this package's.
        for (Object patch : Directive.items(named.getOrDefault("patches", PyList.tuple()))) {
            open().directives().removeIf(patch::equals);
        }
        Interpreter in = evaluation.in();
        Directive directive = new Directive(
                kind,
                new Arguments(arguments.positional(), named),
                List.copyOf(contexts),
                in.path(),
                in.line(),
                folder);
        open().directives().add(directive);
        return directive;
    }

    private Object hook(String kind, Arguments arguments, Object function) {
        Object condition = arguments.get(1, "when", true);
        open().hooks()
                .add(new PyClass.Hook(
                        kind,
                        Py.text(arguments.get(0, "phase")),
                        condition,
                        function,
                        open(),
                        evaluation.in().line()));
        return function;
    }

    private PyObject when(Object condition) {
        return new PyObject() {
            @Override
            public Object call(Arguments arguments) {
                String name =
                        arguments.get(0) instanceof PyClass.Overload inner ? inner.name() : Py.kind(arguments.get(0));
                return new PyClass.Overload(
                        name, condition, arguments.get(0), open().members().get(name));
            }

            @Override
            public void within(Consumer<Object> body) {
                if (current == null) {
                    // In a method it does nothing, whatever its author meant.
                    body.accept(Py.NONE);
                    return;
                }
                contexts.add(condition);
                try {
                    body.accept(Py.NONE);
                } finally {
                    contexts.remove(contexts.size() - 1);
                }
            }
        };
    }

    private PyObject withDefaults(Map<String, Object> more) {
        return new PyObject() {
            @Override
            public void within(Consumer<Object> body) {
                Map<String, Object> before = defaults;
                defaults = new LinkedHashMap<>(before);
                defaults.putAll(more);
                try {
                    body.accept(Py.NONE);
                } finally {
                    defaults = before;
                }
            }
        };
    }
}
