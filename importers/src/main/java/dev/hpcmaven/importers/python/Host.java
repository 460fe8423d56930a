package dev.hpcmaven.importers.python;

import java.util.List;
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

    /** Runs the body of a {@code try} that has a handler. No handler is run, so whatever could need one must fail. */
    default void catching(Runnable body) {
        body.run();
    }

    /** Gives the result of a test that could not be made. */
    default Object undecided(PyException problem) {
        throw problem;
    }

    /** Gives what answers a test for a part of a text with holes as the real text would. */
    default Object standIn(String text) {
        return text;
    }

    /** Whether a text with holes is certain to be another than this one without. */
    default boolean differs(String open, String closed) {
        return false;
    }

    /** Gives a text with a hole for these conditional items, joined. Empty to have each outcome worked out instead. */
    default Optional<Object> joined(String separator, List<Guarded<Object>> items) {
        return Optional.empty();
    }

    /** Gives what a text with holes can be, for an operation that has to read it. */
    default Object fill(String text) {
        throw PyException.unsupported("reading a text that is only known at the build");
    }
}
