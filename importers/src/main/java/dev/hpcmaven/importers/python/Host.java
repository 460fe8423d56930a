package dev.hpcmaven.importers.python;

import java.util.Optional;

/** What a recipe's surroundings offer it. By default nothing, and the first problem ends the evaluation. */
public interface Host {
    Host NONE = new Host() {};

    /** A name that no scope has. Asked before Python's own built-ins. */
    default Optional<Object> global(String name) {
        return Optional.empty();
    }

    default void load(Stmt.Import statement, Scope scope) {
        throw PyException.unsupported("import");
    }

    default Object define(Stmt.ClassDef statement, Scope scope) {
        throw PyException.unsupported("class");
    }

    /** Is told of a problem on the current path. If it returns, evaluation goes on. */
    default void failed(PyException problem) {
        throw problem;
    }

    /** Is told of a {@code raise} on the current path. If it returns, evaluation goes on. */
    default void raised(Object exception) {
        throw PyException.unsupported("raise");
    }

    /** Gives the result of a test that could not be made. */
    default Object undecided(PyException problem) {
        throw problem;
    }

    /** Gives what a text with holes can be, for an operation that has to read it. */
    default Object fill(String text) {
        throw PyException.unsupported("reading a text that is only known at the build");
    }
}
