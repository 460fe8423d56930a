package dev.hpcmaven.importers;

import dev.hpcmaven.lockfile.descriptor.Leftover;

/** A recipe cannot be converted at all. The message names the cause and, where there is one, the remedy. */
public final class RecipeException extends RuntimeException {
    private final int line;

    /** {@code line} is 0 for the recipe as a whole. */
    public RecipeException(int line, String reason) {
        super(reason);
        this.line = line;
    }

    public Leftover in(String file) {
        return new Leftover(file, line, String.valueOf(getMessage()));
    }
}
