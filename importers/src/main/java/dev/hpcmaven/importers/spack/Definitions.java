package dev.hpcmaven.importers.spack;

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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs modules and class bodies: classes, directives and decorators. */
final class Definitions {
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

    private final Evaluation evaluation;
    private final Scope library = new Scope();
    private List<Object> contexts = new ArrayList<>();
    private Map<String, Object> defaults = Map.of();
    private @Nullable PyClass current;
    private boolean strict;

    Definitions(Evaluation evaluation) {
        this.evaluation = evaluation;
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
        scope.variables().put("__qualname__", statement.name());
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
                evaluation.imports().folder());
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
