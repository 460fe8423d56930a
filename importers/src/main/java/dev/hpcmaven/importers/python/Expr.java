package dev.hpcmaven.importers.python;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. */
public sealed interface Expr {
    int line();

    /** A number, a plain string, a boolean or {@code None}. */
    record Constant(int line, Object value) implements Expr {}

    /** A variable. */
    record Name(int line, String name) implements Expr {}

    /** An f-string, or strings written side by side. */
    record Joined(int line, List<Expr> parts) implements Expr {}

    /** One field of an f-string. */
    record Field(int line, Expr value, String conversion, String format) implements Expr {}

    /** A list, tuple or set. */
    record Sequence(int line, PyList.Kind kind, List<Expr> items) implements Expr {}

    /** A dictionary: its items are {@link Pair}s and {@link Spread}s. */
    record Dictionary(int line, List<Expr> items) implements Expr {}

    /** {@code key: value}. */
    record Pair(int line, Expr key, Expr value) implements Expr {}

    /** {@code *value}, or {@code **value} if {@code named}. */
    record Spread(int line, Expr value, boolean named) implements Expr {}

    /** An argument {@code name=value}. */
    record Keyword(int line, String name, Expr value) implements Expr {}

    /** {@code owner.name}. */
    record Attribute(int line, Expr owner, String name) implements Expr {}

    /** {@code owner[index]}. */
    record Subscript(int line, Expr owner, Expr index) implements Expr {}

    /** {@code from:to:step}, with {@code None} for what is left out. */
    record Slice(int line, Expr from, Expr to, Expr step) implements Expr {}

    /** A call. */
    record Call(int line, Expr function, List<Expr> arguments) implements Expr {}

    /** Arithmetic, a comparison, {@code and} or {@code or}. */
    record Binary(int line, String operator, Expr left, Expr right) implements Expr {}

    /** {@code then if test else otherwise}. */
    record Conditional(int line, Expr test, Expr then, Expr otherwise) implements Expr {}

    /** A comprehension. It makes a dictionary if {@code item} is a {@link Pair}. */
    record Comprehension(int line, PyList.Kind kind, Expr item, List<Clause> clauses) implements Expr {}

    /** {@code for target in value} or, without a target, {@code if value}. */
    record Clause(@Nullable Expr target, Expr value) {}

    /** A {@code lambda}, or what a {@code def} binds. */
    record Lambda(int line, String name, List<Parameter> parameters, List<Stmt> body) implements Expr {}

    /** {@code stars} is 1 for {@code *name} and 2 for {@code **name}. */
    record Parameter(String name, int stars, @Nullable Expr fallback) {}

    /** Valid Python outside the subset. It is an error only if it is evaluated. */
    record Other(int line, String what) implements Expr {}
}
