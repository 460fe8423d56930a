package dev.hpcmaven.bundles.plan;

import dev.hpcmaven.bundles.plan.internal.Driver;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.descriptor.Gpu;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The commands that one kind of build system runs. */
sealed interface BuildSystem
        permits BuildSystem.CMake,
                BuildSystem.Autotools,
                BuildSystem.Meson,
                BuildSystem.Unpack,
                BuildSystem.Make,
                BuildSystem.Script,
                LanguageSystem {
    /**
     * What the descriptor gives a build system, with its look-ups filled in.
     *
     * @param source the folder that holds the build files
     * @param objects the folder that the commands run in
     * @param tools the command of a package that the build system needs, by the package's name
     * @param gpus the architectures of each back end that is on, as a CMake list
     */
    record Inputs(
            String prefix,
            String source,
            String objects,
            List<Template> args,
            List<Template> targets,
            List<Template> installTargets,
            UnaryOperator<String> tools,
            String jobs,
            Map<Gpu, String> gpus,
            Location at) {

        Template word(String text) {
            return Template.literal(text, at);
        }

        List<Template> words(List<String> fixed, List<Template> rest) {
            return Stream.concat(fixed.stream().map(this::word), rest.stream()).toList();
        }

        List<Template> make(Build.Phase phase, List<Template> variables) {
            return make(phase, variables, "make");
        }

        List<Template> make(Build.Phase phase, List<Template> variables, String tool) {
            List<Template> install = installTargets.isEmpty() ? List.of(word("install")) : installTargets;
            return words(
                    List.of(tools.apply(tool)),
                    Stream.concat(variables.stream(), (phase == Build.Phase.BUILD ? targets : install).stream())
                            .toList());
        }
    }

    /** The command for one phase; empty if it has none. */
    List<Template> command(Build.Phase phase, Inputs inputs);

    /** Whether it can keep objects apart from the source. */
    default boolean buildsOutOfSource() {
        return true;
    }

    /** The phase whose command may run several jobs. */
    default Build.Phase compilesIn() {
        return Build.Phase.BUILD;
    }

    static BuildSystem of(Instance instance, Layout layout) {
        Optional<String> python =
                Interpreter.PYTHON.reachedBy(instance).map(it -> Interpreter.PYTHON.command(it, layout));
        return switch (instance.descriptor().build().system()) {
            case CMAKE -> new CMake(false, python);
            case CMAKE_NINJA -> new CMake(true, python);
            case AUTOTOOLS -> new Autotools();
            case MESON -> new Meson(python.map(any -> Driver.PYTHON_FOR_MESON.path(instance, layout)));
            case UNPACK, CONDA -> new Unpack();
            case MAKE -> new Make();
            case SCRIPT -> new Script();
            case PYTHON -> new LanguageSystem.Python(instance, layout);
            case R -> new LanguageSystem.R(instance, layout);
            case PERL -> new LanguageSystem.Perl(instance, layout);
        };
    }

    /** CMake, generating makefiles or a Ninja file. Left alone, it may prefer the machine's Python to the stack's. */
    record CMake(boolean ninja, Optional<String> python) implements BuildSystem {
        @Override
        public List<Template> command(Build.Phase phase, Inputs inputs) {
            if (phase != Build.Phase.CONFIGURE) {
                List<Template> make = inputs.make(phase, List.of(), ninja ? "ninja" : "make");
                return ninja
                        ? Stream.concat(make.stream(), Stream.of(inputs.word("-j" + inputs.jobs())))
                                .toList()
                        : make;
            }
            List<String> fixed = new ArrayList<>(List.of(
                    inputs.tools().apply("cmake"),
                    ninja ? "-GNinja" : "-GUnix Makefiles",
                    "-S" + inputs.source(),
                    "--no-warn-unused-cli",
                    "-DCMAKE_MAKE_PROGRAM=" + inputs.tools().apply(ninja ? "ninja" : "make"),
                    "-DCMAKE_INSTALL_PREFIX=" + inputs.prefix(),
                    // Without its type, a project that declares it a PATH would take it as relative to the build
                    // folder.
                    "-DCMAKE_INSTALL_LIBDIR:PATH=lib",
                    "-DCMAKE_BUILD_TYPE=Release",
                    "-DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON",
                    "-DCMAKE_FIND_USE_PACKAGE_REGISTRY=OFF",
                    "-DFETCHCONTENT_FULLY_DISCONNECTED=ON"));
            python.ifPresent(command -> Stream.of("Python", "Python3", "PYTHON")
                    .forEach(module -> fixed.add("-D" + module + "_EXECUTABLE=" + command)));
            inputs.gpus()
                    .forEach((gpu, list) -> (gpu == Gpu.CUDA
                                    ? List.of("CMAKE_CUDA_ARCHITECTURES")
                                    : List.of("CMAKE_HIP_ARCHITECTURES", "AMDGPU_TARGETS", "GPU_TARGETS"))
                            .forEach(variable -> fixed.add("-D" + variable + "=" + list)));
            return inputs.words(fixed, inputs.args());
        }
    }

    /** A configure script from Autoconf, then make. */
    record Autotools() implements BuildSystem {
        @Override
        public List<Template> command(Build.Phase phase, Inputs inputs) {
            String script = inputs.source().equals(inputs.objects()) ? "./configure" : inputs.source() + "/configure";
            return phase == Build.Phase.CONFIGURE
                    ? inputs.words(List.of(script, "--prefix=" + inputs.prefix()), inputs.args())
                    : inputs.make(phase, List.of());
        }

        /** Many scripts work only in their own folder, and nothing here builds one source twice. */
        @Override
        public boolean buildsOutOfSource() {
            return false;
        }
    }

    /** Meson and Ninja. Ninja before 1.13 takes no part in a jobserver, so it is told a number. */
    record Meson(Optional<String> nativeFile) implements BuildSystem {
        @Override
        public List<Template> command(Build.Phase phase, Inputs inputs) {
            String meson = inputs.tools().apply("meson");
            return switch (phase) {
                case CONFIGURE ->
                    inputs.words(
                            List.of(
                                    meson,
                                    "setup",
                                    "--prefix=" + inputs.prefix(),
                                    "--libdir=lib",
                                    "--buildtype=release",
                                    "--wrap-mode=nodownload",
                                    inputs.objects(),
                                    inputs.source()),
                            inputs.words(
                                    nativeFile.map("--native-file="::concat).stream()
                                            .toList(),
                                    inputs.args()));
                case BUILD ->
                    inputs.words(List.of(inputs.tools().apply("ninja"), "-j" + inputs.jobs()), inputs.targets());
                case INSTALL -> inputs.words(List.of(meson, "install", "--no-rebuild"), inputs.installTargets());
            };
        }
    }

    /** A vendor's binaries, which are installed as they come. */
    record Unpack() implements BuildSystem {
        @Override
        public List<Template> command(Build.Phase phase, Inputs inputs) {
            return phase == Build.Phase.INSTALL
                    ? inputs.words(List.of("cp", "-a", inputs.source() + "/.", inputs.prefix()), List.of())
                    : List.of();
        }
    }

    /** A plain makefile, which gets the arguments in both phases. */
    record Make() implements BuildSystem {
        @Override
        public List<Template> command(Build.Phase phase, Inputs inputs) {
            List<String> prefix = List.of("PREFIX=" + inputs.prefix(), "prefix=" + inputs.prefix());
            return phase == Build.Phase.CONFIGURE ? List.of() : inputs.make(phase, inputs.words(prefix, inputs.args()));
        }

        @Override
        public boolean buildsOutOfSource() {
            return false;
        }
    }

    /** Only the descriptor's own steps. */
    record Script() implements BuildSystem {
        @Override
        public List<Template> command(Build.Phase phase, Inputs inputs) {
            return List.of();
        }
    }
}
