package dev.hpcmaven.mirrors.patch;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file name in a diff's header, and the time stamp after it. */
record HeaderName(String name, String stamp) {
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-3][0-7]{2}|.)");
    private static final Pattern EPOCH =
            Pattern.compile("1970-01-01|1969-12-31|Jan +0?1 [\\d:]+ 1970|Dec 31 [\\d:]+ 1969");

    /** A name is in C quotes, or ends at a tab, or if there is none at a space. */
    static HeaderName parse(String field) {
        String text = field.stripLeading();
        Matcher quoted = QUOTED.matcher(text);
        if (quoted.lookingAt()) {
            return new HeaderName(unquote(quoted.group()), text.substring(quoted.end()));
        }
        String[] parts = text.split(text.contains("\t") ? "\t" : " ", 2);
        return new HeaderName(parts[0].stripTrailing(), parts.length > 1 ? parts[1] : "");
    }

    /** The name that a whole field spells, with or without C quotes. */
    static String unquote(String field) {
        Matcher quoted = QUOTED.matcher(field);
        if (!quoted.matches()) {
            return field;
        }
        return ESCAPE.matcher(quoted.group(1)).replaceAll(escape -> Matcher.quoteReplacement(decode(escape.group(1))));
    }

    private static String decode(String escape) {
        if (escape.length() == 3) {
            return Character.toString(Integer.parseInt(escape, 8));
        }
        int letter = "abfnrtv".indexOf(escape);
        return letter < 0 ? escape : "\007\b\f\n\r\t\013".substring(letter, letter + 1);
    }

    boolean isDevNull() {
        return name.equals("/dev/null");
    }

    /** Whether this side may stand for no file, which {@code diff -N} shows by dating it 1970. */
    boolean marksAbsence() {
        return isDevNull() || EPOCH.matcher(stamp).find();
    }
}
