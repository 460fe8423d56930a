package dev.hpcmaven.importers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A recipe's text, with LF line ends and no byte-order mark.
 *
 * @param shownAs its path, relative to the folder that is imported
 */
public record Recipe(Path file, String shownAs, String text) {
    /** Ten times the largest public recipe. */
    private static final int MAX_MEBIBYTES = 4;

    private static final Pattern NUMBERED = Pattern.compile("\\h*+(\\d{1,6})(?!\\d)");

    /** Throws a {@link RecipeException} for a file that is too large, not UTF-8, or copied with its line numbers. */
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
        String clean = text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
        refuseLineNumbers(clean.lines().toList());
        return new Recipe(file, shownAs, clean);
    }

    /** A web page's line numbers are copied as a block above the text, between its lines, or in front of them. */
    private static void refuseLineNumbers(List<String> lines) {
        int first = 0;
        int count = 0;
        Matcher number = NUMBERED.matcher("");
        for (int i = 0; i < lines.size(); i++) {
            if (number.reset(lines.get(i)).lookingAt()
                    && Integer.parseInt(number.group(1)) == count + 1
                    && count++ == 0) {
                first = i + 1;
            }
        }
        if (count >= 5 && count * 4 >= lines.size()) {
            throw new RecipeException(
                    first,
                    "a column of line numbers, 1 to " + count + ", was copied with the text. Remove it, or save the"
                            + " raw file.");
        }
    }

    /** The folder in which its patches lie. */
    public Path folder() {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
