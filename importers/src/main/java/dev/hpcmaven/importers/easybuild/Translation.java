package dev.hpcmaven.importers.easybuild;

import static java.util.stream.Collectors.toSet;

import dev.hpcmaven.importers.PackageNames;
import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.merge.Reading;
import dev.hpcmaven.importers.python.Py;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One easyconfig on one architecture, in a descriptor's terms. */
final class Translation {
    private static final List<String> COMMANDS = Stream.concat(
                    Phases.OPTIONS.stream(),
                    Stream.of(
                            "toolchainopts",
                            "cmds_map",
                            "build_cmd",
                            "configure_cmd",
                            "install_cmd",
                            "install_cmds",
                            "postinstallcmds",
                            "sanity_check_commands"))
            .toList();
    private static final Pattern FORTRAN = Pattern.compile(
            "(?i:(?<!disable-|without-)fortran(?!\\w*=(OFF|0|no)))|\\b(F77|F90|FFLAGS|FCFLAGS)\\b|\\.mod'");
    private static final Pattern VENDOR = Pattern.compile(
            "(?i)\\b(icc|icx|icpc|icpx|ifort|ifx|intel|oneapi|nvc|nvfortran|nvhpc|pgi|clang|flang|hipcc|cray|i8|r8)\\b");
    private static final Pattern MPI_NAME = Pattern.compile("(?i)mpi\\w*=['\"]?(openmpi|mpich|intel|impi)");

    private final Easyconfig config;
    private final Templates templates;
    private final Toolchains.Toolchain toolchain;
    private final Needs needs;
    private final Flags flags;
    private final Variables variables;
    private final Commands commands;
    private final Source source;
    private final Reading entries = new Reading();
    private final Optional<Easyblock> block;
    private final Optional<Procedure> procedure;
    private boolean fortran;

    Translation(Easyconfig config, Toolchains toolchains, Function<String, Optional<String>> collection, Draft draft) {
        this.config = config;
        this.block = Easyblock.of(config);
        this.templates = new Templates(config);
        this.toolchain = toolchains.find(toolchain("name")).orElseGet(() -> {
            config.leftover(
                    "toolchain", "the toolchain " + toolchain("name") + ", for which -Dhpc.toolchains has no entry");
            return new Toolchains.Toolchain("gcc", "", List.of(), false);
        });
        this.needs = new Needs(config, templates, toolchain, draft.name());
        this.flags = new Flags(config, templates, toolchain, isSystem());
        this.variables = new Variables(config.text("name"), needs, flags, collection);
        this.commands = new Commands(config, templates, variables, needs);
        boolean python = block.equals(Optional.of(Easyblock.PYTHON_PACKAGE));
        if (python) {
            config.setIfAbsent("source_urls", Constants.pypi());
        }
        Optional<Projects> projects = block.map(
                it -> new Projects(config, it, (own, theirs) -> new Commands(own, theirs, variables, needs), draft));
        this.source = projects.flatMap(Projects::source).orElseGet(() -> Source.of(config, templates, draft, python));
        Map<String, Value> env = new PatchList(config, templates, commands, draft).addTo(entries);
        this.procedure =
                block.map(it -> new Procedure(config, it, templates, commands, projects.orElseThrow(), settings(it)));
        block.ifPresent(it -> complete(it, projects.orElseThrow(), env, draft));
    }

    private void complete(Easyblock kind, Projects projects, Map<String, Value> env, Draft draft) {
        Parameters.addLeftovers(config, kind.language());
        projects.requirePython(source);
        entries.addAll(projects.entries());
        env.putAll(projects.environment());
        projects.all().map(Project::language).distinct().forEach(needs::addInterpreter);
        if (!Set.of("configure", "build", "test", "install", "sanitycheck").containsAll(config.list("skipsteps"))) {
            config.leftover("skipsteps", "a step in skipsteps other than configure, build, test and install");
        }
        Checks checks = new Checks(config, templates, commands, variables, projects, entries);
        checks.module(kind);
        checks.files(kind);
        checks.commands(needs.has("python"));
        checks.tests(kind, procedure.orElseThrow().objects(), draft);
        if (kind.unpacks()) {
            // What a vendor linked against is not for this build to decide.
            entries.add(Key.CHECK_LIBRARIES, "*");
        }
        if (kind.makes() || projects.all().findAny().isPresent()) {
            fortran = !(isSystem() || toolchain("name").equals("GCCcore"))
                    || config.mentions(FORTRAN, COMMANDS)
                    || config.mentions(FORTRAN, List.of("name", "description", "sanity_check_paths"));
            environment(kind, env);
            requirements();
        }
        fortran |= variables.needFortran();
    }

    /** Leaves the build to a catalogue's descriptor. */
    void borrow() {
        config.gaps().removeIf(gap -> gap.reason().equals(Easyblock.CUSTOM));
        Parameters.addLeftoversOfBorrowing(config);
        if (!Set.of("pic", "optarch").containsAll(config.table("toolchainopts").keySet())) {
            config.leftover("toolchainopts", "the parameter toolchainopts");
        }
        needs.clear();
    }

    private void environment(Easyblock kind, Map<String, Value> read) {
        flags.options().stream()
                .filter(it -> !it.equals("mpi") || needs.has("mpi"))
                .forEach(it -> entries.add(Key.OPTIONS, it));
        Map<String, Value> env = new TreeMap<>(read);
        // CMake and Meson have a level of optimisation of their own, and find their libraries.
        boolean generated = kind.usesCMake() || kind == Easyblock.MESON_NINJA;
        List<String> names = new ArrayList<>(List.of("CFLAGS", "CXXFLAGS"));
        names.addAll(fortran ? List.of("FFLAGS", "FCFLAGS") : List.of());
        names.addAll(fortran && !generated ? List.of("F90", "F90FLAGS") : List.of());
        names.addAll(generated || isSystem() ? List.of() : List.of("LIBS"));
        for (String name : names) {
            Optional<String> value = variables.value(name);
            if (value.isEmpty()) {
                config.leftover("toolchainopts", "a variable in toolchainopts");
            }
            value.filter(it -> !it.isEmpty() && !(generated && it.equals("-O2")))
                    .ifPresent(it -> env.put(name, Value.of(it)));
        }
        // The module of a build dependency makes its headers and libraries visible, which its type here does not.
        for (Need need : needs.all()) {
            if (need.onlyToBuild() && (!need.isTool() || need.name().equals("flex"))) {
                entries.add(Key.PATHS, "CPATH", Value.of("{{dep." + need.name() + ".prefix}}/include"));
                for (String name : List.of("LIBRARY_PATH", "LD_LIBRARY_PATH")) {
                    entries.add(Key.PATHS, name, Value.of("{{dep." + need.name() + ".libdir}}"));
                }
            }
        }
        env.forEach((name, value) -> entries.add(Key.ENV, name, value));
    }

    /** The stack chooses the compiler and the MPI, unless the easyconfig's commands are written for its own. */
    private void requirements() {
        if (toolchain.binding() || (!toolchain.compiler().equals("gcc") && config.mentions(VENDOR, COMMANDS))) {
            require("%" + toolchain.compiler());
        }
        if (!toolchain.mpi().isEmpty() && (toolchain.binding() || config.mentions(MPI_NAME, COMMANDS))) {
            require("^" + toolchain.mpi());
        }
    }

    private void require(String spec) {
        entries.add(
                Key.CONFLICTS,
                Value.table("spec", PackageNames.of(config.text("name")))
                        .with("unless", spec)
                        .with("message", "its easyconfig is written for " + spec));
    }

    private List<String> settings(Easyblock kind) {
        List<String> settings = new ArrayList<>();
        String type = config.text("build_type");
        if (kind == Easyblock.MESON_NINJA) {
            settings.addAll(config.isFalse("ndebug") ? List.of() : List.of("-Db_ndebug=true"));
            settings.addAll(type.isEmpty() ? List.of() : List.of("--buildtype=" + type));
        } else if (kind.usesCMake()) {
            type = !type.isEmpty() ? type : flags.has("noopt") ? "Debug" : flags.has("debug") ? "RelWithDebInfo" : "";
            settings.addAll(type.isEmpty() ? List.of() : List.of("-DCMAKE_BUILD_TYPE=" + type));
            config.find("build_shared_libs")
                    .ifPresent(on -> settings.add("-DBUILD_SHARED_LIBS=" + (Easyconfig.isTrue(on) ? "ON" : "OFF")));
            config.find("install_libdir")
                    .ifPresent(folder -> settings.add("-DCMAKE_INSTALL_LIBDIR=" + Py.text(folder)));
            config.find("install_target_subdir")
                    .ifPresent(folder -> settings.add("-DCMAKE_INSTALL_PREFIX={{prefix}}/"
                            + templates.open("install_target_subdir", Py.text(folder))));
            settings.addAll(
                    needs.has("cuda") ? List.of("-DCMAKE_CUDA_ARCHITECTURES={{variant.cuda_arch.list}}") : List.of());
        }
        return settings;
    }

    /** The toolchain's {@code name} or {@code version}. */
    String toolchain(String key) {
        return Py.str(config.table("toolchain").getOrDefault(key, "system"));
    }

    boolean isSystem() {
        return toolchain("name").matches("system|dummy");
    }

    String compiler() {
        return toolchain.compiler();
    }

    Easyconfig config() {
        return config;
    }

    /** The value of the variant {@code suffix}; empty for the usual build. */
    String suffix() {
        return Need.suffix(
                templates.fixed("versionsuffix", config.text("versionprefix") + config.text("versionsuffix")));
    }

    /** A descriptive parameter, in which nothing is a leftover. */
    String about(String parameter) {
        Set<Easyconfig.Gap> before = Set.copyOf(config.gaps());
        String text = templates.fixed(
                parameter,
                config.list(parameter).stream().map(Py::str).findFirst().orElse(""));
        config.gaps().retainAll(before);
        return text;
    }

    Needs needs() {
        return needs;
    }

    Source source() {
        return source;
    }

    /** Those that are the same under any build system. */
    Reading entries() {
        return entries;
    }

    /** None if its easyblock does not convert. */
    Optional<Procedure> procedure() {
        return procedure;
    }

    /** The packages whose programs its script runs, whether or not it names them. */
    List<String> tools() {
        return block.filter(Easyblock::makes)
                .map(it -> it == Easyblock.MESON_NINJA
                        ? List.of("meson", "ninja")
                        : it.usesCMake() ? List.of("cmake", it.runsNinja() ? "ninja" : "make") : List.of("make"))
                .orElse(List.of());
    }

    boolean needsFortran() {
        return fortran;
    }

    /** Whether both do the same, given the same versions of their dependencies. */
    boolean buildsLike(Translation other) {
        return source.equals(other.source)
                && entries.sameAs(other.entries)
                && needs.all().equals(other.needs.all())
                && reasons().equals(other.reasons())
                && procedure.isPresent() == other.procedure.isPresent()
                && procedure.stream()
                        .allMatch(it ->
                                it.script().sameAs(other.procedure.orElseThrow().script()));
    }

    private Set<String> reasons() {
        return config.gaps().stream().map(Easyconfig.Gap::reason).collect(toSet());
    }
}
