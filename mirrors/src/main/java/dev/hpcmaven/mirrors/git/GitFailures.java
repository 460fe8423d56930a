package dev.hpcmaven.mirrors.git;

import dev.hpcmaven.mirrors.download.TransferException;
import dev.hpcmaven.mirrors.download.Urls;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts what JGit and git servers report into the user's terms. */
final class GitFailures {
    private static final Pattern SHA256 =
            Pattern.compile("object.format.*sha256|(advertisement|Invalid id).*\\p{XDigit}{64}");
    private static final Pattern HTTP_URL = Pattern.compile("https?://\\S+");

    private GitFailures() {}

    static TransferException sha256Repository() {
        return TransferException.permanent("this is a SHA-256 repository, and only SHA-1 repositories can be read."
                + " Make an archive with git archive and name it under [source] urls");
    }

    /** A server's text may repeat a URL that it redirected to, token and all. */
    static TransferException explain(String report) {
        return SHA256.matcher(report).find()
                ? sha256Repository()
                : TransferException.permanent(
                        HTTP_URL.matcher(report).replaceAll(url -> Matcher.quoteReplacement(Urls.shown(url.group()))));
    }
}
