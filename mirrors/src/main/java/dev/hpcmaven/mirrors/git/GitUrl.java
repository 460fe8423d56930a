package dev.hpcmaven.mirrors.git;

import dev.hpcmaven.mirrors.download.TransferException;
import dev.hpcmaven.mirrors.download.Urls;
import java.util.regex.Pattern;

/**
 * The address of a repository, read as git reads it.
 *
 * @param text may hold a login, so only {@link #toString} may be shown or stored
 */
record GitUrl(String text) {
    /** How a repository is reached. */
    enum Protocol {
        LOCAL,
        HTTP,
        SSH,
        GIT
    }

    private static final Pattern WITH_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*://");
    private static final Pattern SCP_STYLE = Pattern.compile("(?!-)([^/:]*\\[[^/]+]|[^/:]+):(?!:).*");
    private static final Pattern SSH_PASSWORD = Pattern.compile("^([a-z+]*ssh[a-z+]*://[^/:@]*):[^/]*@");

    Protocol protocol() throws TransferException {
        String scheme = Urls.scheme(text);
        if (text.startsWith("/") || scheme.equals("file")) {
            return Protocol.LOCAL;
        }
        if (!WITH_SCHEME.matcher(text).lookingAt()) {
            scheme = SCP_STYLE.matcher(text).matches() ? "ssh" : "";
        }
        return switch (scheme) {
            case "http", "https" -> Protocol.HTTP;
            case "ssh", "git+ssh", "ssh+git" -> Protocol.SSH;
            case "git" -> Protocol.GIT;
            default ->
                throw TransferException.permanent(
                        "expected an https:, http:, ssh:, git: or file: URL, user@host:path, or an absolute path");
        };
    }

    /** The address of a submodule of this repository. Only one that starts with {@code ./} or {@code ../} is relative. */
    GitUrl resolve(String submodule) throws TransferException {
        if (!submodule.startsWith("./") && !submodule.startsWith("../")) {
            return new GitUrl(submodule);
        }
        String base = text.replaceFirst("/$", "");
        String rest = submodule;
        char separator = '/';
        while (rest.startsWith("./") || rest.startsWith("../")) {
            if (rest.startsWith("../")) {
                int cut = base.contains("/") ? base.lastIndexOf('/') : base.lastIndexOf(':');
                if (cut < 0 || base.endsWith(":/")) {
                    throw TransferException.permanent("the URL " + submodule + " climbs out of " + this);
                }
                separator = base.charAt(cut);
                base = base.substring(0, cut);
            }
            rest = rest.substring(rest.indexOf('/') + 1);
        }
        return new GitUrl(base + separator + rest.replaceFirst("/$", ""));
    }

    /** Without credentials. An ssh user name is none: it is part of the address. */
    @Override
    public String toString() {
        if (!WITH_SCHEME.matcher(text).lookingAt()) {
            return text;
        }
        return Urls.scheme(text).contains("ssh") ? SSH_PASSWORD.matcher(text).replaceFirst("$1@") : Urls.shown(text);
    }
}
