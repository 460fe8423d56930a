package dev.hpcmaven.importers.easybuild;

import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.lockfile.descriptor.Build;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command lines of one round of a build. An easyconfig whose options are lists has several rounds. */
final class Phases {
    static final List<String> OPTIONS =
            List.of("preconfigopts", "configopts", "prebuildopts", "buildopts", "preinstallopts", "installopts");

    private final Easyconfig config;
    private final Easyblock block;
    private final Commands commands;
    private final int round;

    Phases(Easyconfig config, Easyblock block, Commands commands, int round) {
        this.config = config;
        this.block = block;
        this.commands = commands;
        this.round = round;
    }

    static boolean isSerial(Easyconfig config) {
        return Stream.of("maxparallel", "parallel")
                .flatMap(name -> config.find(name).stream())
                .anyMatch(value -> value.equals(1L) || value.equals(false));
    }

    /** @param source the folder with the build files; {@code settings} are CMake's or Meson's, from other parameters */
    List<Phase> list(String source, List<String> settings) {
        List<Phase> phases = new ArrayList<>();
        if (block.usesCMake() || block == Easyblock.MESON_NINJA) {
            phases.add(generate(source, settings));
        } else if (block == Easyblock.CONFIGURE_MAKE || (block.copies() && config.isSet("with_configure"))) {
            phases.add(configure());
        }
        if (block != Easyblock.CMD_CP) {
            phases.addAll(build());
        }
        if (!block.copies()) {
            String usual = block.runsNinja() ? "ninja" : "make install";
            phases.add(new Phase(
                    Build.Phase.INSTALL,
                    option("preinstallopts"),
                    command("install_cmd", usual),
                    option("installopts"),
                    block.runsNinja() ? "install" : "",
                    !config.isSet("install_cmd")));
        }
        phases.removeIf(phase -> config.list("skipsteps").contains(phase.kind().toString()));
        return phases;
    }

    private Phase configure() {
        String prefix = config.isSet("configure_without_installdir")
                ? ""
                : " " + config.text("prefix_opt", "--prefix=") + "{{prefix}}";
        String command = commands.prepare(
                        "configure_cmd",
                        config.text("configure_cmd_prefix") + config.text("configure_cmd", "./configure"))
                + prefix;
        return new Phase(
                Build.Phase.CONFIGURE,
                option("preconfigopts"),
                command,
                option("configopts"),
                "",
                command.equals("./configure --prefix={{prefix}}"));
    }

    private Phase generate(String source, List<String> settings) {
        String options = (String.join(" ", settings) + " " + option("configopts")).strip();
        if (block == Easyblock.MESON_NINJA) {
            // Meson refuses an option that is given in both spellings.
            return new Phase(
                    Build.Phase.CONFIGURE,
                    option("preconfigopts"),
                    command("configure_cmd", "meson setup")
                            + " --prefix={{prefix}} --libdir=lib --buildtype=release --wrap-mode=nodownload",
                    options.replaceAll("-D ?(libdir|buildtype)=", "--$1="),
                    source,
                    !config.isSet("configure_cmd"));
        }
        if (!config.text("configure_cmd", "cmake").equals("cmake")) {
            return new Phase(
                    Build.Phase.CONFIGURE,
                    option("preconfigopts"),
                    command("configure_cmd", ""),
                    option("configopts"),
                    "",
                    false);
        }
        String generator = config.text("generator", block.runsNinja() ? "Ninja" : "");
        return new Phase(
                Build.Phase.CONFIGURE,
                option("preconfigopts"),
                "cmake" + (generator.isEmpty() ? "" : " -G'" + generator + "'")
                        + " -DCMAKE_INSTALL_PREFIX={{prefix}} -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release"
                        + " -DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON",
                options,
                source,
                !config.isSet("generator"));
    }

    private List<Phase> build() {
        String usual = block.runsNinja() ? "ninja" : "make";
        String command = command("build_cmd", usual);
        if (block.runsNinja()) {
            command += isSerial(config) ? " -j1" : " -j{{jobs}}";
        }
        List<Phase> phases = new ArrayList<>();
        for (Object target : config.isSet("build_cmd_targets") ? config.list("build_cmd_targets") : List.of("")) {
            String options = commands.prepare("build_cmd_targets", Py.text(target)) + " " + option("buildopts");
            phases.add(new Phase(
                    Build.Phase.BUILD,
                    option("prebuildopts"),
                    command,
                    options.strip(),
                    "",
                    !config.isSet("build_cmd")));
        }
        return phases;
    }

    private String command(String parameter, String usual) {
        return config.isSet(parameter) ? commands.prepare(parameter, config.text(parameter)) : usual;
    }

    private String option(String parameter) {
        List<Object> values = config.list(parameter);
        if (config.find(parameter).orElse("") instanceof PyList && round >= values.size()) {
            return "";
        }
        return values.isEmpty()
                ? ""
                : commands.prepare(parameter, Py.text(values.get(Math.min(round, values.size() - 1))));
    }
}
