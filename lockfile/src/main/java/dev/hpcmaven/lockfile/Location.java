package dev.hpcmaven.lockfile;

import java.util.function.Supplier;

/**
 * Where a value was written.
 *
 * @param file the file as the user knows it, relative to the stack where it can be
 * @param key the dotted TOML key, empty for the file as a whole
 */
public record Location(String file, int line, String key) {
    public StackException error(String problem) {
        return new StackException(this + ": " + problem);
    }

    /** Runs a parser that knows no location, and adds this one to the {@link StackException} that it may throw. */
    public <T> T locate(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (StackException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line : "") + (key.isEmpty() ? "" : ": " + key);
    }
}
