package dev.hpcmaven.importers.python;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Evaluates each kind of expression. */
final class Expressions {
    private final Interpreter in;

    Expressions(Interpreter in) {
        this.in = in;
    }

    Object evaluate(Expr expr, Scope scope) {
        if (expr instanceof Expr.Constant it) {
            return it.value();
        } else if (expr instanceof Expr.Name it) {
            return in.each(scope.find(it.name()).orElseGet(() -> in.global(it.name())), value -> value);
        } else if (expr instanceof Expr.Call it) {
            return call(it, scope);
        } else if (expr instanceof Expr.Attribute it) {
            return in.attribute(in.evaluate(it.owner(), scope), it.name());
        } else if (expr instanceof Expr.Subscript it) {
            return in.item(in.evaluate(it.owner(), scope), in.evaluate(it.index(), scope));
        } else if (expr instanceof Expr.Binary it) {
            return binary(it, scope);
        } else if (expr instanceof Expr.Conditional it) {
            return in.each(
                    in.each(in.evaluate(it.test(), scope), in::test),
                    yes -> in.evaluate(yes.equals(true) ? it.then() : it.otherwise(), scope));
        } else if (expr instanceof Expr.Joined it) {
            return in.eachOf(all(it.parts(), scope), parts -> counted(Py.join("", parts, Py::str)));
        } else if (expr instanceof Expr.Field it) {
            return in.eachWhole(
                    in.evaluate(it.value(), scope), value -> Formatting.field(value, it.conversion(), it.format()));
        } else if (expr instanceof Expr.Slice it) {
            return in.eachOf(
                    all(List.of(it.from(), it.to(), it.step()), scope),
                    parts -> new Operators.Slice(parts.get(0), parts.get(1), parts.get(2)));
        } else if (expr instanceof Expr.Sequence it) {
            PyList list = new PyList(it.kind());
            it.items().forEach(item -> add(list, Guard.ALWAYS, item, scope));
            return list;
        } else if (expr instanceof Expr.Dictionary it) {
            PyDict dict = new PyDict();
            it.items().forEach(item -> put(dict, item, scope));
            return dict;
        } else if (expr instanceof Expr.Comprehension it) {
            return comprehension(it, scope);
        } else if (expr instanceof Expr.Lambda it) {
            return function(it, scope);
        }
        throw PyException.unsupported(expr instanceof Expr.Other other ? other.what() : "this use of *");
    }

    private String counted(String text) {
        in.step(text.length() / 64);
        return text;
    }

    private List<Object> all(List<Expr> exprs, Scope scope) {
        return exprs.stream().map(it -> in.evaluate(it, scope)).toList();
    }

    private Object binary(Expr.Binary expr, Scope scope) {
        Object left = in.evaluate(expr.left(), scope);
        boolean and = expr.operator().equals("and");
        if (!and && !expr.operator().equals("or")) {
            Object result = in.operate(expr.operator(), left, in.evaluate(expr.right(), scope));
            return result instanceof String text ? counted(text) : result;
        }
        return in.each(
                left, one -> in.each(in.test(one), yes -> yes.equals(and) ? in.evaluate(expr.right(), scope) : one));
    }

    /** An item that fails spares the others. */
    private void add(PyList list, Guard guard, Expr item, Scope scope) {
        in.step(list.kind() == PyList.Kind.SET ? list.entries().size() : 0);
        if (item instanceof Expr.Spread spread) {
            list.entries().addAll(in.list(in.evaluate(spread.value(), scope)).entries());
        } else {
            list.add(guard, in.attempt(() -> in.evaluate(item, scope)));
        }
    }

    private void put(PyDict dict, Expr item, Scope scope) {
        if (item instanceof Expr.Pair pair) {
            Object value = in.evaluate(pair.value(), scope);
            in.each(in.evaluate(pair.key(), scope), key -> new CollectionMethods(in).assign(dict, key, value));
        } else if (item instanceof Expr.Spread spread) {
            in.call(in.attribute(dict, "update"), Arguments.of(in.evaluate(spread.value(), scope)));
        }
    }

    private Object comprehension(Expr.Comprehension expr, Scope outer) {
        Scope scope = new Scope(outer, Guard.NEVER);
        if (expr.item() instanceof Expr.Pair) {
            PyDict dict = new PyDict();
            clauses(expr.clauses(), scope, () -> put(dict, expr.item(), scope));
            return dict;
        }
        PyList list = new PyList(expr.kind());
        clauses(expr.clauses(), scope, () -> add(list, in.path(), expr.item(), scope));
        return list;
    }

    private void clauses(List<Expr.Clause> clauses, Scope scope, Runnable body) {
        if (clauses.isEmpty()) {
            body.run();
            return;
        }
        Expr target = clauses.get(0).target();
        Object value = in.evaluate(clauses.get(0).value(), scope);
        for (Guarded<Object> item : target == null
                ? Choice.cases(value, in.truth(value))
                : in.list(value).entries()) {
            in.under(item.guard(), () -> {
                if (target != null) {
                    new Frame(in, scope).assign(target, item.value());
                }
                clauses(clauses.subList(1, clauses.size()), scope, body);
                return Py.NONE;
            });
        }
    }

    private Object function(Expr.Lambda code, Scope scope) {
        Map<String, Object> fallbacks = new HashMap<>();
        for (Expr.Parameter parameter : code.parameters()) {
            if (parameter.fallback() != null) {
                fallbacks.put(parameter.name(), in.evaluate(parameter.fallback(), scope));
            }
        }
        return new PyFunction(in, code, scope.closure(), fallbacks);
    }

    private Object call(Expr.Call call, Scope scope) {
        Object function = in.evaluate(call.function(), scope);
        PyList positional = new PyList(PyList.Kind.LIST);
        Map<String, Object> named = new LinkedHashMap<>();
        for (Expr argument : call.arguments()) {
            if (argument instanceof Expr.Keyword keyword) {
                named.put(keyword.name(), in.evaluate(keyword.value(), scope));
            } else if (argument instanceof Expr.Spread spread && spread.named()) {
                spread(in.evaluate(spread.value(), scope), named);
            } else if (argument instanceof Expr.Spread) {
                add(positional, Guard.ALWAYS, argument, scope);
            } else {
                positional.entries().add(new Guarded<>(Guard.ALWAYS, in.evaluate(argument, scope)));
            }
        }
        in.at(call.line());
        Object result = in.each(function, callee -> {
            if (callee instanceof Variadic variadic) {
                return variadic.call(new PyList(PyList.Kind.LIST).withAll(positional.entries(in.path())), named);
            }
            Optional<Arguments> whole =
                    callee instanceof PyFunction it ? it.withRest(positional, named) : Optional.empty();
            if (whole.isPresent()) {
                return in.call(callee, whole.get());
            }
            List<Guarded<Object>> results = new ArrayList<>();
            for (Guarded<List<Object>> one : positional.outcomes(in.path())) {
                results.add(new Guarded<>(
                        one.guard(), in.under(one.guard(), () -> in.call(callee, new Arguments(one.value(), named)))));
            }
            return Choice.of(results);
        });
        return result instanceof String text ? counted(text) : result;
    }

    private void spread(Object mapping, Map<String, Object> named) {
        if (!(mapping instanceof PyDict dict)) {
            throw Py.expected("a dict", mapping);
        }
        for (Guarded<Object> key : dict.keys().entries(in.path())) {
            if (!in.path().implies(key.guard())) {
                throw PyException.unsupported("** with conditional entries");
            }
            named.put(Py.text(key.value()), in.item(dict, key.value()));
        }
    }
}
