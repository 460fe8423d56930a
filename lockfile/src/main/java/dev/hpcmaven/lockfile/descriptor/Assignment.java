package dev.hpcmaven.lockfile.descriptor;

/** A named value: an environment variable or an export. */
public record Assignment(String name, Template value, Mode mode) {
    /** What becomes of a variable's earlier value. */
    public enum Mode {
        SET,
        /** The new value follows it, after a space. */
        APPEND,
        /** The new value is put in front of it, as in a search path. */
        PATH;

        public String combine(String earlier, String value) {
            if (this == SET || earlier.isEmpty()) {
                return value;
            }
            return this == APPEND ? earlier + " " + value : value + ":" + earlier;
        }
    }

    /** How the name of an export begins that is a variable for the builds of dependents. */
    public static final String EXPORTED = "env.";

    public Assignment(String name, Template value) {
        this(name, value, Mode.SET);
    }

    /** Its name, with its mode unless that is the plain one. */
    public String label() {
        return mode == Mode.SET ? name : name + " " + mode;
    }
}
