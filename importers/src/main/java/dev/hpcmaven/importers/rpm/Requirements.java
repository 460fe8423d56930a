package dev.hpcmaven.importers.rpm;

import dev.hpcmaven.importers.PackageNames;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.merge.Reading;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A spec's {@code BuildRequires} and {@code Requires}, as dependencies. */
final class Requirements {
    private static final Pattern ITEM = Pattern.compile("([^\\s,<>=]+)(?:\\s*([<>]?=|[<>])\\s*([^\\s,]+))?");
    /** What every machine that builds has, and what serves only RPM or the module system. */
    private static final Pattern GIVEN = Pattern.compile("(gcc|glibc|libgomp|libstdc\\+\\+|libquadmath|lmod|ohpc-|rpm"
            + "|redhat-rpm).*|.*-(rpm-macros|generators|compilers(-devel)?)|sed|grep|gawk|which|file|tar|gzip|bash"
            + "|coreutils|findutils|diffutils|patch|/bin/(ba)?sh");

    private final SpecFile spec;
    private final String own;
    private final Map<String, Set<String>> types = new LinkedHashMap<>();
    private final Map<String, String> ranges = new HashMap<>();
    private final Map<String, String> variables = new HashMap<>();

    Requirements(SpecFile spec, String own) {
        this.spec = spec;
        this.own = own;
        if (spec.isSet("ohpc_mpi_dependent")) {
            add("mpi", "mpi", List.of("build", "link"));
        }
        if (spec.isSet("ohpc_python_dependent")) {
            add("python", "python", List.of("build", "link"));
        }
        spec.all("buildrequires").forEach(line -> read(line, "build"));
        spec.all("requires").forEach(line -> read(line, "run"));
    }

    static String packageName(String stem) {
        return PackageNames.of(stem.replaceFirst("-devel$", "")
                .replaceFirst("^(openmpi|mpich)(\\d+|-ofi|-ucx)$", "$1")
                .replaceFirst("^perl\\(.*", "perl")
                .replaceFirst("^pkgconfig\\((.*)\\)", "$1")
                .replaceFirst("^python[\\d.]*$", "python")
                .replaceFirst("^python[\\d.]*-", "py-"));
    }

    private void read(Line line, String type) {
        if (!spec.complete(line)) {
            return;
        }
        for (Matcher item = ITEM.matcher(line.text()); item.find(); ) {
            String stem = spec.stem(item.group(1));
            if (GIVEN.matcher(stem).matches() || item.group(1).startsWith(spec.macro("name"))) {
                continue;
            }
            if (!stem.matches("[\\w.+-]+|(perl|pkgconfig)\\([\\w:.+-]+\\)")) {
                spec.leftover(line.number(), "a requirement that is not a package's name");
                return;
            }
            String name = packageName(stem);
            boolean tool = name.matches("autoconf|automake|libtool|cmake|flex");
            boolean library = !tool && item.group(1).matches(".*(-devel|-ohpc)|pkgconfig\\(.*");
            add(stem, name, library && type.equals("build") ? List.of("build", "link") : List.of(type));
            String version = Objects.toString(item.group(3), "")
                    .replaceFirst("^\\d+:", "")
                    .replaceFirst("-.*", "");
            if (version.matches("\\d[\\w.]*") && !stem.contains("(")) {
                String operator = item.group(2);
                ranges.put(
                        name,
                        "@" + (operator.startsWith("<") ? ":" : "") + version + (operator.startsWith(">") ? ":" : ""));
            }
        }
    }

    /** Adds a module that a script or the module file loads. */
    void load(String module, List<String> needed) {
        String stem = module.replaceFirst("/.*", "");
        if (stem.equals("autotools")) {
            List.of("autoconf", "automake", "libtool").forEach(tool -> add(tool, tool, List.of("build")));
        } else if (!stem.equals(spec.cell().compiler())) {
            String name = stem.equals(spec.cell().mpi()) ? "mpi" : packageName(stem);
            add(stem, name, name.equals("cmake") ? List.of("build") : needed);
        }
    }

    private void add(String stem, String name, List<String> needed) {
        if (name.equals(own)) {
            return;
        }
        types.computeIfAbsent(name, any -> new TreeSet<>()).addAll(needed);
        // The parallel builds of HDF5 and Scotch set the variables of the serial ones.
        String variable =
                stem.replaceFirst("^p(?=hdf5)", "").toUpperCase(Locale.ROOT).replace('-', '_');
        String prefix = "{{dep." + name + ".prefix}}";
        variables.put(variable + "_DIR", prefix);
        variables.put(variable + "_BIN", prefix + "/bin");
        variables.put(variable + "_INC", prefix + "/include");
        variables.put(variable + "_LIB", "{{dep." + name + ".libdir}}");
    }

    /** The value of a variable that a dependency's module sets by OpenHPC's convention. */
    Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name.equals("I_MPI_ROOT") ? "MPI_DIR" : name));
    }

    void addTo(Reading reading) {
        types.forEach((name, needed) -> {
            String text = name + ranges.getOrDefault(name, "");
            reading.add(
                    Key.DEPENDS,
                    needed.contains("link")
                            ? Value.of(text)
                            : Value.table("spec", text)
                                    .with(
                                            "type",
                                            needed.size() == 1
                                                    ? Value.of(needed.iterator().next())
                                                    : Value.of(List.copyOf(needed))));
        });
    }
}
