package dev.hpcmaven.importers.easybuild;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Fills in EasyBuild's templates, such as {@code %(version)s}. One that it cannot is a leftover. */
final class Templates {
    private static final Pattern TEMPLATE = Pattern.compile("(%+)\\((\\w+)\\)s");
    private static final Pattern OF_DEPENDENCY = Pattern.compile("(py|perl|cuda|java|r)(|short|maj|min)ver");
    /** EasyBuild unpacks into its build folder, so the source is a folder in there that the archive names. */
    private static final Pattern IN_BUILD_FOLDER = Pattern.compile(
            "(\\{\\{builddir}}|(?<![\\w./}])\\.\\.(?=/))(?:/+((?:[\\w.+*-]|\\{\\{version[\\w.]*}})+))?");

    private final Easyconfig config;
    private final String name;
    private final String version;
    private final Version parsed;

    Templates(Easyconfig config) {
        this.config = config;
        this.name = config.text("name");
        this.version = config.text("version");
        this.parsed = Need.version(version);
    }

    /** With look-ups for what a descriptor can look up, so that easyconfigs of different versions come out the same. */
    String open(String parameter, String text) {
        String filled = fill(parameter, Value.literal(text), true, 0);
        return IN_BUILD_FOLDER
                .matcher(filled)
                .replaceAll(it -> Matcher.quoteReplacement(folder(parameter, it, filled.substring(0, it.start()))));
    }

    /** With the versions written out. */
    String fixed(String parameter, String text) {
        return fill(parameter, text, false, 0);
    }

    /** The folder in which the build starts, relative to the source. */
    String start() {
        String start = versions(open("start_dir", config.text("start_dir")))
                .replaceFirst("^(\\{\\{source}}|\\.)(/|$)", "")
                .replaceFirst("/+$", "");
        if (start.contains("{{") || start.startsWith("/") || start.contains("..")) {
            config.leftover("start_dir", "a start_dir outside the source");
            return "";
        }
        // EasyBuild lets it name the archive's top folder.
        String first = StringUtils.substringBefore(start, "/");
        boolean top = first.equalsIgnoreCase(name + "-" + version)
                || (start.equals(first)
                        && version.length() > 2
                        && letters(first).contains(letters(version)));
        return top ? StringUtils.substringAfter(start, "/") : start;
    }

    /** Writes out the look-ups of the version. */
    String versions(String text) {
        return Pattern.compile("\\{\\{(version[\\w.]*)}}")
                .matcher(text)
                .replaceAll(it -> Lookups.ofVersion(parsed, it.group(1)));
    }

    /** Whether this is likely the name of the archive's top folder. */
    boolean isTop(String folder) {
        String text = letters(folder);
        return folder.equals("*")
                || (version.length() > 2 && text.contains(letters(version)))
                || text.equals(letters(name))
                || (text.startsWith(letters(name))
                        && folder.matches(".*[-_](v?\\d.*|[0-9a-f]{7,}|master|main|\\*)|.*\\*"))
                || folder.matches(".+-[0-9a-f]{7,40}");
    }

    private static String letters(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }

    private String folder(String parameter, MatchResult path, String before) {
        String first = versions(Objects.toString(path.group(2), ""));
        boolean relative = path.group(1).equals("..");
        if (first.equals("easybuild_obj")) {
            return "{{build}}";
        } else if (!relative && isTop(first) && (config.isExtension() || !config.isSet("sources"))) {
            // An extension is unpacked one folder deeper.
            config.leftover(parameter, "a path in %(builddir)s that depends on the archive's layout");
            return path.group().replace("{{builddir}}", "{{build}}");
        } else if (!relative
                && (Easyblock.keepsFile(config) || config.text("unpack_options").contains("--strip-components"))) {
            return path.group().replace("{{builddir}}", "{{source}}");
        } else if (isTop(first) && (!relative || (first.matches(".*\\d.*") && !first.matches(".*\\.(so|[a-z]+$).*")))) {
            return "{{source}}";
        } else if (relative) {
            return path.group();
        }
        boolean made = !first.isEmpty()
                && Pattern.compile("mkdir[^&;\n]*%\\(builddir\\)s/" + Pattern.quote(first))
                        .matcher(config.recipe().text())
                        .find();
        boolean scratch = before.matches("(?s).*(CACHE|HOME|TE?MP)\\w*=['\"]?")
                || (first.isEmpty() && parameter.matches("runtest|sanity.*"));
        if (!made && !scratch) {
            config.leftover(parameter, "a path in %(builddir)s that depends on the archive's layout");
        }
        return path.group().replace("{{builddir}}", "{{build}}");
    }

    private String fill(String parameter, String text, boolean open, int depth) {
        if (depth > 3) {
            throw new RecipeException(config.line(parameter), "a template in " + parameter + " refers to itself.");
        }
        return TEMPLATE.matcher(text).replaceAll(it -> {
            int signs = it.group(1).length();
            String rest = it.group().substring(signs);
            if (signs % 2 == 1) {
                Optional<String> value = value(parameter, it.group(2), open, depth);
                if (value.isEmpty()) {
                    config.leftover(parameter, "the template %" + rest);
                }
                rest = value.orElse("%" + rest);
            }
            return Matcher.quoteReplacement("%".repeat(signs / 2) + rest);
        });
    }

    private Optional<String> value(String parameter, String key, boolean open, int depth) {
        String lower = name.toLowerCase(Locale.ROOT);
        Matcher dependency = OF_DEPENDENCY.matcher(key);
        if (dependency.matches()) {
            return ofDependency(dependency.group(1), dependency.group(2), open && !parameter.equals("source_urls"));
        } else if (key.matches("version(_.*)?")) {
            return ofVersion(key, open && config.hasPackageVersion());
        }
        return Optional.ofNullable(
                switch (key) {
                    case "name" -> name;
                    case "ext_name" -> config.isExtension() ? name : null;
                    case "ext_version" -> config.isExtension() ? version : null;
                    case "python" -> "{{dep.python.command}}";
                    case "namelower" -> lower;
                    case "nameletter" -> name.substring(0, 1);
                    case "nameletterlower" -> lower.substring(0, 1);
                    case "github_account", "bitbucket_account" ->
                        fill(parameter, config.text(key, lower), false, depth + 1);
                    case "versionsuffix", "versionprefix" -> fill(parameter, config.text(key), false, depth + 1);
                    case "toolchain_name", "toolchain_version" ->
                        Py.str(config.table("toolchain").getOrDefault(key.substring("toolchain_".length()), ""));
                    case "arch" -> open ? "{{architecture}}" : config.architecture();
                    case "installdir" -> "{{prefix}}";
                    case "builddir" -> "{{builddir}}";
                    case "start_dir" ->
                        parameter.equals(key)
                                ? null
                                : ((config.folder().isEmpty() ? "{{source}}" : config.folder()) + "/"
                                                + Value.literal(start()))
                                        .replaceFirst("/$", "");
                    case "parallel" -> "{{jobs}}";
                    case "sysroot" -> "";
                    case "rpath_enabled" -> "true";
                    case "mpi_cmd_prefix" -> "{{dep.mpi.mpiexec}} -n 1";
                    case "cuda_cc_cmake", "cuda_int_semicolon_sep" -> "{{variant.cuda_arch.list}}";
                    case "cuda_int_comma_sep" -> "{{variant.cuda_arch}}";
                    default -> null;
                });
    }

    private Optional<String> ofVersion(String key, boolean open) {
        List<String> parts = List.of(version.split("\\.", -1));
        String form = key.replaceFirst("^version_", "version.");
        int index = List.of("version.major", "version.minor", "version.patch").indexOf(form);
        Optional<String> text = index >= 0
                ? parts.stream().skip(index).findFirst()
                : switch (key) {
                    case "version" -> Optional.of(version);
                    case "version_major_minor" ->
                        Optional.of(parts.stream().limit(2).collect(joining(".")));
                    default -> Optional.empty();
                };
        return text.map(it -> open && Lookups.ofVersion(parsed, form).equals(it) ? "{{" + form + "}}" : it);
    }

    private Optional<String> ofDependency(String shortName, String form, boolean open) {
        String wanted = shortName.equals("py") ? "python" : shortName;
        String lookup = "version"
                + Map.of("short", ".major_minor", "maj", ".major", "min", ".minor")
                        .getOrDefault(form, "");
        return Stream.concat(config.list("dependencies").stream(), config.list("builddependencies").stream())
                .map(Easyconfig::items)
                .filter(parts ->
                        parts.size() > 1 && parts.get(0) instanceof String text && text.equalsIgnoreCase(wanted))
                .map(parts -> Py.str(config.forArchitecture(parts.get(1))).replace("%(version)s", version))
                .findFirst()
                .map(pin -> open && Catalogue.shippedNames().contains(wanted)
                        ? "{{dep." + wanted + "." + lookup + "}}"
                        : Lookups.ofVersion(Need.version(pin), lookup));
    }
}
