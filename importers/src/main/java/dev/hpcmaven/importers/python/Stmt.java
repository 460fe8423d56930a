package dev.hpcmaven.importers.python;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. */
public sealed interface Stmt
        permits Stmt.Evaluate,
                Stmt.Assign,
                Stmt.Update,
                Stmt.If,
                Stmt.For,
                Stmt.With,
                Stmt.ClassDef,
                Stmt.Import,
                Stmt.Return,
                Stmt.Raise,
                Stmt.Jump,
                Try,
                While {
    int line();

    /** An expression on its own. */
    record Evaluate(int line, Expr value) implements Stmt {}

    /** {@code a = b = value}, or a {@code def} with its decorators applied. */
    record Assign(int line, List<Expr> targets, Expr value) implements Stmt {}

    /** {@code target += value} and its kin. */
    record Update(int line, Expr target, String operator, Expr value) implements Stmt {}

    /** An {@code elif} is an {@code If} in {@code otherwise}. */
    record If(int line, Expr test, List<Stmt> then, List<Stmt> otherwise) implements Stmt {}

    /** A loop. */
    record For(int line, Expr target, Expr values, List<Stmt> body, List<Stmt> otherwise) implements Stmt {}

    /** Several managers are nested {@code With}s. */
    record With(int line, Expr manager, @Nullable Expr target, List<Stmt> body) implements Stmt {}

    /** A class. */
    record ClassDef(int line, String name, List<Expr> bases, List<Stmt> body) implements Stmt {}

    /** Binds {@code as} to a module or, unless {@code member} is empty, to that member of it. It may be {@code *}. */
    record Import(int line, String module, String member, String as) implements Stmt {}

    /** {@code return}. */
    record Return(int line, Expr value) implements Stmt {}

    /** {@code raise}, or an {@code assert} that does not hold. */
    record Raise(int line, Expr value) implements Stmt {}

    /** {@code break} or {@code continue}. */
    record Jump(int line, boolean leavesLoop) implements Stmt {}
}
