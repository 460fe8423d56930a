package dev.hpcmaven.importers.python;

/** Python that cannot be evaluated. It is also the value of a variable whose assignment failed; using that throws it. */
public final class PyException extends RuntimeException {
    private int line;

    /** The interpreter adds the line. */
    public PyException(String reason) {
        super(reason, null, false, false);
    }

    public static PyException unsupported(String what) {
        return new PyException(what + " is not supported");
    }

    public int line() {
        return line;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    /** Keeps the first line that it is told, which is the innermost. */
    public PyException at(int where) {
        if (line == 0) {
            line = where;
        }
        return this;
    }
}
