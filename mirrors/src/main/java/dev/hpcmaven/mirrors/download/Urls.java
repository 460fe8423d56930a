package dev.hpcmaven.mirrors.download;

import dev.hpcmaven.mirrors.files.RawPaths;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** URLs as users write them, which is more than {@link java.net.URI} accepts. */
public final class Urls {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):");
    private static final Pattern AUTHORITY =
            Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*://)([^/?#]*)(.*)", Pattern.DOTALL);
    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[.*]|[^:]*)(:\\d+)?");
    private static final Pattern LOCAL_FILE = Pattern.compile("(?i)file:(?://(?:localhost)?|(?!//))(/.*)");
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

    private Urls() {}

    /** The scheme in lower case, or the empty string for a plain path. */
    public static String scheme(String url) {
        Matcher scheme = SCHEME.matcher(url);
        return scheme.lookingAt() ? scheme.group(1).toLowerCase(Locale.ROOT) : "";
    }

    /** The URL for a message or log: without its login, and without its query, where tokens go. */
    public static String shown(String url) {
        return scheme(url).isEmpty() ? url : withoutLogin(url).replaceFirst("(?s)\\?.*", "?...");
    }

    /** The URL without {@code user:password@}. */
    public static String withoutLogin(String url) {
        Matcher parts = AUTHORITY.matcher(url);
        if (!parts.matches()) {
            return url;
        }
        String host = afterLogin(parts.group(2));
        if (HOST_AND_PORT.matcher(host).matches()) {
            return parts.group(1) + host + parts.group(3);
        }
        // A password with an unescaped slash makes the URL invalid, and is a password all the same.
        return parts.group(1) + afterLogin(host + parts.group(3));
    }

    /** The URL or path of {@code relative} under {@code base}. A query of the base stays at the end. */
    public static String append(String base, String relative) {
        int query = scheme(base).startsWith("http") ? base.indexOf('?') : -1;
        return query >= 0
                ? append(base.substring(0, query), relative) + base.substring(query)
                : base.replaceFirst("/+$", "") + "/" + relative;
    }

    /** The file that a plain path or an absolute {@code file:} URL names, with or without percent escapes. */
    public static Path localPath(String url) throws TransferException {
        if (!scheme(url).equals("file")) {
            return RawPaths.of(RawPaths.fromText(url));
        }
        Matcher file = LOCAL_FILE.matcher(url);
        if (!file.matches() || url.contains("%00")) {
            throw TransferException.permanent("expected an absolute path on this machine, as in file:///folder/name");
        }
        return RawPaths.of(ESCAPE.matcher(RawPaths.fromText(file.group(1)))
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)))));
    }

    private static String afterLogin(String text) {
        return text.substring(text.lastIndexOf('@') + 1);
    }
}
