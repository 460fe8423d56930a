package dev.hpcmaven.importers.easybuild;

import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyDict;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.lockfile.descriptor.internal.Checksum;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where an easyconfig's source comes from.
 *
 * @param digest empty if there is none, so that {@code hpc:lock} pins it
 * @param git the keys of a version that comes from git; empty for a download
 * @param saveAs the name of a download that is not unpacked
 */
record Source(List<String> urls, Optional<Checksum> digest, Value.Table git, List<String> saveAs) {
    static final Source NONE = new Source(List.of(), Optional.empty(), Value.Table.EMPTY, List.of());

    private static final Pattern ARCHIVE =
            Pattern.compile("(?i).*\\.(tar|tar\\.(gz|bz2|xz|zst)|tgz|gtgz|tbz2?|tb2|txz|zip)");

    /** PyPI files a wheel under the Python that it is for. EasyBuild asks the index when that address fails. */
    private static final Pattern WHEEL_AMONG_SOURCES =
            Pattern.compile("^(mirror://pypi/packages/)source(/.*-([^-/]+)-[^-/]+-[^-/]+\\.whl)$");

    private static final Pattern PLAIN_EXTRACTION = Pattern.compile("tar +-?[xzjJvf]+ +%s|unzip +(-q+ +)?%s");

    /** @param python whether it may be a wheel */
    static Source of(Easyconfig config, Templates templates, Draft draft, boolean python) {
        List<Object> sources = config.list("sources");
        if (sources.isEmpty()) {
            return NONE;
        }
        if (sources.size() > 1) {
            config.leftover("sources", "several source files");
        }
        Object first = sources.get(0);
        Map<String, Object> entry = first instanceof PyDict
                ? Easyconfig.entries(first)
                : Map.of("filename", Easyconfig.items(first).get(0));
        String filename = Py.text(entry.getOrDefault("filename", ""));
        String name = templates.fixed("sources", filename);
        Object extraction = entry.getOrDefault("extract_cmd", Py.NONE);
        boolean asItIs = Easyblock.keepsFile(config);
        if (entry.get("git_config") instanceof PyDict git) {
            if (asItIs) {
                config.leftover("sources", "a git source that is not unpacked");
            }
            return git(config, templates, Easyconfig.entries(git));
        } else if (!asItIs && !ARCHIVE.matcher(name).matches() && !(python && name.endsWith(".whl"))) {
            config.leftover("sources", "a source that is not an archive");
        } else if (first instanceof PyList
                || (extraction instanceof String command
                        && !PLAIN_EXTRACTION.matcher(command).matches())) {
            config.leftover("sources", "an extract_cmd");
        }
        if (!config.text("unpack_options").matches("|\\s*--strip-components[= ]1\\s*")) {
            config.leftover("unpack_options", "the parameter unpack_options");
        }
        Object download = entry.getOrDefault("download_filename", Py.NONE);
        List<String> urls = addresses(config, templates, entry, download instanceof String text ? text : filename);
        return new Source(
                urls.isEmpty()
                        ? List.of("file:" + Value.literal(draft.bring(config.recipe(), name.replaceFirst(".*/", ""))))
                        : urls,
                checksum(config, templates, 0, name),
                Value.Table.EMPTY,
                asItIs ? List.of(Value.literal(name.replaceFirst(".*/", ""))) : List.of());
    }

    /** Its entry of {@code extra}. */
    Value.Table asExtra(String path) {
        Value.Table table = Value.table("path", path).with(git);
        table = urls.isEmpty() ? table : table.with("urls", Value.of(urls));
        return table.with(digest.map(it -> Value.table(it.key(), it.hex())).orElse(Value.Table.EMPTY));
    }

    private static List<String> addresses(
            Easyconfig config, Templates templates, Map<String, Object> entry, String file) {
        List<Object> folders =
                new ArrayList<>(Easyconfig.items(entry.getOrDefault("source_urls", PyList.of(List.of()))));
        folders.addAll(config.list("source_urls"));
        Stream<String> all = file.contains("://")
                ? Stream.of(file)
                : folders.stream()
                        .map(Easyconfig::items)
                        .map(parts -> Py.text(parts.get(0)).replaceFirst("(?<![/=])(?<!:/)$", "/")
                                + file
                                + (parts.size() > 1 ? "/" + Py.text(parts.get(1)) : ""));
        String version = config.text("version");
        boolean plain = config.hasPackageVersion()
                && version.contains(".")
                && Need.version(version).toString().equals(version);
        List<String> urls = all.map(
                        url -> templates.open("source_urls", url).strip().replace(" ", "%20"))
                .map(url -> WHEEL_AMONG_SOURCES.matcher(url).replaceFirst("$1$3$2"))
                .map(url -> plain
                        ? url.replaceAll("(?<![\\d.])" + Pattern.quote(version) + "(?!\\.?\\d)", "{{version}}")
                        : url)
                .distinct()
                .toList();
        List<String> usable = urls.stream()
                .filter(url -> url.matches("(https?://|mirror://)[^/@]+/.*|file:.+"))
                .toList();
        if (usable.isEmpty() && !urls.isEmpty()) {
            config.leftover("source_urls", "a source that only FTP or a login gives");
        }
        return usable;
    }

    private static Source git(Easyconfig config, Templates templates, Map<String, Object> settings) {
        Function<String, String> text =
                key -> settings.get(key) instanceof String value ? templates.fixed("sources", value) : "";
        for (String key : List.of("keep_git_dir", "extra_config_params")) {
            if (Easyconfig.isTrue(settings.getOrDefault(key, false))) {
                config.leftover("sources", "the git setting " + key);
            }
        }
        String kind = text.apply("commit").isEmpty() ? "tag" : "commit";
        if (kind.equals("commit") && !text.apply(kind).matches("\\p{XDigit}{40}")) {
            config.leftover("sources", "a git commit that is not written in full");
            kind = "tag";
        }
        Value.Table git = Value.table(
                        "git", text.apply("url").replaceFirst("/*$", "/") + text.apply("repo_name") + ".git")
                .with(kind, text.apply("commit").isEmpty() ? text.apply("tag") : text.apply("commit"));
        boolean submodules = Easyconfig.isTrue(settings.getOrDefault("recursive", false))
                || Easyconfig.isTrue(settings.getOrDefault("recurse_submodules", false));
        return new Source(
                List.of(), Optional.empty(), submodules ? git.with("submodules", Value.of(true)) : git, List.of());
    }

    /** The digest at this position of {@code checksums}, where patches follow sources. Of several, the first SHA-256. */
    static Optional<Checksum> checksum(Easyconfig config, Templates templates, int position, String file) {
        return checksums(config, templates, position, file).stream()
                .min(Comparator.comparing(it -> !it.key().equals("sha256")));
    }

    static List<Checksum> checksums(Easyconfig config, Templates templates, int position, String file) {
        return config.list("checksums").stream()
                .skip(position)
                .limit(1)
                .flatMap(entry -> digests(entry, templates, file))
                .toList();
    }

    private static Stream<Checksum> digests(Object entry, Templates templates, String file) {
        if (entry instanceof PyDict) {
            return Easyconfig.entries(entry).entrySet().stream()
                    .filter(it -> templates.fixed("checksums", it.getKey()).equals(file))
                    .flatMap(it -> digests(it.getValue(), templates, file));
        } else if (entry instanceof PyList list) {
            return list.items().stream().flatMap(item -> digests(item, templates, file));
        }
        return Checksum.of(Py.str(entry)).stream();
    }
}
