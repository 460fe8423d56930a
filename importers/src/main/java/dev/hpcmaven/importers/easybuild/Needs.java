package dev.hpcmaven.importers.easybuild;

import dev.hpcmaven.importers.PackageNames;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An easyconfig's dependencies, with those that its toolchain implies. */
final class Needs {
    private static final List<String> PARAMETERS = List.of("dependencies", "hiddendependencies", "builddependencies");

    private final String own;
    private final Map<String, Need> needs = new LinkedHashMap<>();
    private final Map<String, Version> pins = new HashMap<>();
    private final Map<String, String> roots = new HashMap<>();

    Needs(Easyconfig config, Templates templates, Toolchains.Toolchain toolchain, String own) {
        this.own = own;
        for (String parameter : PARAMETERS) {
            for (Object entry : config.list(parameter)) {
                List<Object> parts = Easyconfig.items(entry);
                if (parts.size() >= 2 && parts.get(0) instanceof String) {
                    read(config, templates, parameter, parts);
                } else {
                    config.leftover(parameter, "dependencies that are not a list of tuples");
                }
            }
        }
        if (!toolchain.mpi().isEmpty()) {
            add(new Need("mpi", "", false));
            List.of("OPENMPI", "IMPI", "MPICH").forEach(name -> roots.putIfAbsent(name, "mpi"));
        }
        toolchain.libraries().forEach(library -> add(new Need(library, "", false)));
        toolchain.libraries().forEach(library -> roots.putIfAbsent(variable(library), library));
    }

    private void read(Easyconfig config, Templates templates, String parameter, List<Object> parts) {
        Object pin = config.forArchitecture(parts.get(1));
        if (!Easyconfig.isTrue(pin)) {
            return;
        }
        boolean module = pin.equals("EXTERNAL_MODULE");
        String foreign = templates.fixed(parameter, Py.text(parts.get(0))).replaceFirst("/.*", "");
        String version = templates.fixed(parameter, Py.str(pin));
        boolean onlyToBuild = parameter.startsWith("build");
        if (foreign.equals("Autotools")) {
            List.of("autoconf", "automake", "libtool").forEach(tool -> add(new Need(tool, "", onlyToBuild)));
            return;
        }
        String suffix = parts.size() > 2 && parts.get(2) instanceof String text
                ? Need.suffix(templates.fixed(parameter, text))
                : "";
        Need need = new Need(PackageNames.of(foreign), suffix, onlyToBuild);
        add(need.isTool() ? new Need(need.name(), "", onlyToBuild) : need);
        roots.put(variable(foreign), need.name());
        if (need.name().equals("python") && version.startsWith("2.")) {
            config.leftover(parameter, "Python 2");
        }
        if (!module && !need.isTool()) {
            pins.putIfAbsent(need.name(), Need.version(version));
        }
    }

    /** For a build whose dependencies are another descriptor's. */
    void clear() {
        needs.clear();
    }

    /** The part of {@code $EBROOT...} that stands for this name. */
    static String variable(String name) {
        return name.replace("+", "plus").replace("-", "min").replace(".", "").toUpperCase(Locale.ROOT);
    }

    /** Of several needs for one package, the first counts. */
    void add(Need need) {
        if (!need.name().equals(own)) {
            needs.putIfAbsent(need.name(), need);
        }
    }

    /** Adds an interpreter, and what EasyBuild's build of it has that another may lack. */
    void addInterpreter(Language language) {
        add(new Need(language.toString(), "", false));
        if (language == Language.PYTHON) {
            Language.WITH_PYTHON.stream()
                    .takeWhile(name -> !name.equals(own))
                    .forEach(name -> add(new Need(name, "", false)));
        } else {
            add(new Need("make", "", true));
        }
    }

    boolean has(String name) {
        return needs.containsKey(name);
    }

    /** The package whose root is {@code $EBROOT} followed by this. */
    Optional<String> root(String variable) {
        return Optional.ofNullable(roots.get(variable)).filter(this::has);
    }

    Set<Need> all() {
        return new LinkedHashSet<>(needs.values());
    }

    Optional<Version> pin(Need need) {
        return Optional.ofNullable(pins.get(need.name()));
    }
}
