package dev.hpcmaven.importers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A recipe's text, with LF line ends and no byte-order mark.
 *
 * @param shownAs its path, relative to the folder that is imported
 */
public record Recipe(Path file, String shownAs, String text) {
    /** Ten times the largest public recipe. */
    private static final int MAX_MEBIBYTES = 4;

    /** Throws a {@link RecipeException} for a file that is too large or not UTF-8. */
    public static Recipe read(Path file, String shownAs) throws IOException {
        if (Files.size(file) > MAX_MEBIBYTES << 20) {
            throw new RecipeException(0, "larger than the limit of " + MAX_MEBIBYTES + " MiB.");
        }
        try {
            return of(file, shownAs, Files.readString(file));
        } catch (CharacterCodingException e) {
            throw new RecipeException(0, "not UTF-8 text. Save it as UTF-8.");
        }
    }

    public static Recipe of(Path file, String shownAs, String text) {
        return new Recipe(file, shownAs, text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n"));
    }

    /** The folder in which its patches lie. */
    public Path folder() {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
