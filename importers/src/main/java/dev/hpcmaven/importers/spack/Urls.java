package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the version in a URL. */
final class Urls {
    private static final Pattern EXTENSION = Pattern.compile(
            "(?i)(\\.(orig|src))?(\\.(tar|t[gbx]z2?|gz|bz2|xz|zst|lz|z|zip|jar|sh|run|whl|gem|rpm|deb))*(/download)?([?#].*)?$");
    private static final Pattern NUMBER = Pattern.compile(
            "(?<![\\d.])(?<!x86_|x86-|amd|arm|aarch|ppc|linux|win)\\d+(?:\\.\\d+)*(?:[_-]\\d+(?![a-z]{2})(?:\\.\\d+)*)*(?:[.-]?(?:rc|alpha|beta|pre|post|dev)\\.?\\d*|[a-z]\\d*(?![a-zA-Z]))?|(?<=[a-z]\\.)\\d+(?:\\.\\d+)*");
    private static final List<String> FORMS =
            List.of("version", "version.underscored", "version.dashed", "version.major_minor", "version.joined");

    private Urls() {}

    /** The URL of {@code wanted}, given that of some version of the package {@code name}. */
    static String substitute(String url, String name, Collection<Version> known, Version wanted) {
        if (url.contains(Py.hole("version"))) {
            return url;
        }
        int host = url.indexOf('/', url.indexOf("//") + 2) + 1;
        String path = url.substring(host);
        String stem = EXTENSION.matcher(path).replaceFirst("");
        String file = stem.substring(stem.lastIndexOf('/') + 1);
        return Stream.of(file, path)
                .flatMap(part -> find(part, name, known).stream())
                .findFirst()
                .map(found -> url.substring(0, host)
                        + occurrences(found).matcher(path).replaceAll(wanted.toString()))
                .orElse(url);
    }

    private static Optional<String> find(String text, String name, Collection<Version> known) {
        String last = name.replaceFirst("^(py|perl|r|ruby)-", "").replace("-", ".?");
        String rest = name.matches(".*\\d.*") ? text.replaceAll("(?i)" + last + "(?!\\.?\\d)", "-") : text;
        Optional<String> guess = NUMBER.matcher(rest)
                .results()
                .map(MatchResult::group)
                .max(Comparator.<String, Boolean>comparing(it -> it.contains("."))
                        .thenComparing(String::length));
        Optional<String> listed = known.stream()
                .map(Version::toString)
                .filter(it -> rest.contains(it)
                        && it.matches(".*\\d.*")
                        && occurrences(it).matcher(rest).find())
                .max(Comparator.comparingInt(String::length));
        return listed.filter(it -> it.contains(".")
                        || guess.isEmpty()
                        || it.length() >= guess.get().length())
                .or(() -> guess);
    }

    private static Pattern occurrences(String version) {
        return Pattern.compile("(?<!\\d|\\d\\.)" + (version.length() < 3 ? "(?<![a-uw-zA-UW-Z])" : "")
                + Pattern.quote(version) + "(?!\\.?\\d)");
    }

    /** The URL with holes for the forms of the version that it has. */
    static String template(String url, Version version) {
        String result = url;
        for (String form : FORMS) {
            String text = Lookups.ofVersion(version, form);
            if (result.contains(text) && text.matches(".*\\d.*") && (form.equals("version") || text.length() > 2)) {
                result = occurrences(text).matcher(result).replaceAll(Py.hole(form));
            }
        }
        return result;
    }
}
