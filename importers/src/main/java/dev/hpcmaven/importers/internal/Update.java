package dev.hpcmaven.importers.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/**
 * What an import did to a file that it writes.
 *
 * @param changes the lines that differ from the last import's, each after a {@code +} or a {@code -}
 */
public record Update(Result result, List<String> changes) {
    public static final Update NONE = new Update(Result.UNCHANGED, List.of());

    private static final int SHOWN = 6;
    private static final int WIDTH = 120;

    /** The outcomes. */
    public enum Result {
        NEW,
        UNCHANGED,
        UPDATED,
        /** It has the user's edits, and there is no change to add. */
        EDITED,
        /** It has the changes and the user's edits. */
        MERGED,
        /** The user has edited lines that changed. */
        CONFLICT,
        /** It differs, and no import is known to have written it. */
        FOREIGN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A line for what was done to the file, and the first changes. */
    public List<String> describe(String name) {
        String done = switch (result) {
            case NEW -> "written";
            case UNCHANGED, UPDATED -> result.toString();
            case EDITED -> "your edits are kept, and nothing else has changed";
            case MERGED -> "updated, and your edits are kept";
            case CONFLICT -> "left alone, because you have edited what has changed";
            case FOREIGN -> "left alone, because no import has written it";
        };
        List<String> lines = new ArrayList<>(List.of(name + ": " + done));
        changes.stream().limit(SHOWN).forEach(line -> lines.add("  " + StringUtils.abbreviate(line, WIDTH)));
        if (changes.size() > SHOWN) {
            lines.add("  and " + (changes.size() - SHOWN) + " more lines");
        }
        return lines;
    }

    /** Whether the file is still as the user has made it. */
    public boolean isKept() {
        return result == Result.EDITED || !isCurrent();
    }

    /** Whether the file has all that this import would write, apart from the user's edits. */
    public boolean isCurrent() {
        return result != Result.CONFLICT && result != Result.FOREIGN;
    }
}
