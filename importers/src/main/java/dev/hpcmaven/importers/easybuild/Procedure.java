package dev.hpcmaven.importers.easybuild;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.merge.Reading;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyDict;
import dev.hpcmaven.lockfile.descriptor.Build;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How an easyconfig is built: always as a script, and as one of the descriptor's build systems where that does the same. */
final class Procedure {
    private static final String UNTOUCHED = "{{source}}.untouched";

    /** The keys of {@code [build]} that take no condition. */
    record Shape(String system, String directory, boolean inSource, boolean serial) {}

    /** A build system, and the entries that go with it. */
    record Native(Shape shape, Reading entries) {
        /** With this step before all others. */
        Native after(Value.Table first) {
            Reading all = new Reading();
            all.add(Key.BEFORE_CONFIGURE, first);
            all.addAll(entries);
            return new Native(shape, all);
        }
    }

    private final Easyconfig config;
    private final Easyblock block;
    private final Templates templates;
    private final Commands commands;
    private final String start;
    private final String objects;
    private final Reading script = new Reading();
    private Optional<Native> system = Optional.empty();

    /** @param settings CMake's or Meson's options that follow from parameters other than {@code configopts} */
    Procedure(
            Easyconfig config,
            Easyblock block,
            Templates templates,
            Commands commands,
            Projects projects,
            List<String> settings) {
        this.config = config;
        this.block = block;
        this.templates = templates;
        this.commands = commands;
        this.start = templates.start();
        boolean apart = (block.usesCMake() || block == Easyblock.MESON_NINJA) && !config.isFalse("separate_build_dir");
        this.objects = apart ? "{{build}}" : start;
        Installation installation = new Installation(config, templates, commands, objects);
        List<Value.Table> afterwards = Stream.concat(
                        projects.stepsAfterMain().stream(), installation.afterwards().stream())
                .toList();
        projects.separation().ifPresent(step -> script.add(Key.STEPS, step));
        projects.stepsBeforeMain().forEach(step -> script.add(Key.STEPS, step));
        if (projects.main().isPresent()) {
            install(projects.main().get(), projects.stepsBeforeMain());
        } else if (block.isBundle()) {
            script.add(Key.STEPS, Value.table("shell", "touch \"$PREFIX/.bundle\""));
        } else if (block.unpacks()) {
            unpack();
        } else {
            rounds(settings, installation);
        }
        afterwards.forEach(step -> script.add(Key.STEPS, step));
        system.ifPresent(it -> afterwards.forEach(step -> it.entries().add(Key.AFTER_INSTALL, step)));
        projects.separation().ifPresent(step -> system = system.map(it -> it.after(step)));
    }

    private void install(Project main, List<Value.Table> earlier) {
        script.add(Key.STEPS, main.step());
        Shape shape = new Shape(main.language().toString(), main.directory(), false, Phases.isSerial(config));
        Reading entries = main.asSystem(earlier);
        if (!earlier.isEmpty()) {
            entries.add(Key.PATHS, "PATH", Value.of("{{prefix}}/bin"));
        }
        system = Optional.of(new Native(shape, entries));
    }

    Reading script() {
        return script;
    }

    Optional<Native> system() {
        return system;
    }

    /** Where the commands run; empty for the source folder. */
    String objects() {
        return objects;
    }

    private void rounds(List<String> settings, Installation installation) {
        int rounds = Phases.OPTIONS.stream()
                .mapToInt(name -> config.list(name).size())
                .reduce(1, Math::max);
        String directory = buildFiles();
        for (int round = 0; round < rounds; round++) {
            // EasyBuild unpacks and patches the source again for each round.
            if (round > 0) {
                outsideTheSource("rm", "-rf", "{{source}}");
                outsideTheSource("cp", "-aT", UNTOUCHED, "{{source}}");
            } else if (rounds > 1) {
                outsideTheSource("cp", "-aT", "{{source}}", UNTOUCHED);
            }
            if (round > 0 && objects.equals("{{build}}")) {
                script.add(Key.STEPS, Value.table("remove", "{{build}}/*"));
            }
            List<Phase> phases = new Phases(config, block, commands, round)
                    .list(directory.isEmpty() ? "{{source}}" : "{{source}}/" + directory, settings);
            phases.forEach(phase -> steps(phase).forEach(step -> script.add(Key.STEPS, step)));
            if (block == Easyblock.CMD_CP && !config.list("skipsteps").contains("build")) {
                script.add(Key.STEPS, commands.step(mappedCommand(), objects));
            }
            if (block.copies() && !config.list("skipsteps").contains("install")) {
                installation.copies().forEach(step -> script.add(Key.STEPS, step));
            }
            if (rounds == 1 && !block.copies()) {
                system = asSystem(phases, directory);
            }
        }
    }

    private void outsideTheSource(String... command) {
        script.add(
                Key.STEPS,
                Value.Table.EMPTY.with("run", Value.of(List.of(command))).with("directory", "{{build}}"));
    }

    private String buildFiles() {
        String parameter = block.usesCMake() ? "srcdir" : "build_dir";
        String given = templates.versions(templates.open(parameter, config.text(parameter)));
        if (given.isEmpty()) {
            return start;
        }
        String folder = (given.startsWith("{{source}}")
                        ? Path.of("." + given.substring("{{source}}".length()))
                        : Path.of(start).resolve(given))
                .normalize()
                .toString();
        if (!folder.matches("|\\w[\\w./+-]*") || (!block.usesCMake() && !given.startsWith("{{source}}"))) {
            config.leftover(parameter, "a " + parameter + " outside the source");
            return start;
        }
        return folder;
    }

    private List<Value.Table> steps(Phase phase) {
        Optional<String> detached = Commands.detached(phase.before());
        Value.Table step = commands.step(phase.line(detached.isPresent() ? "" : phase.before()), objects);
        boolean parallel = phase.kind() == Build.Phase.BUILD && !Phases.isSerial(config) && !block.runsNinja();
        return Stream.concat(
                        detached.map(line -> commands.step(line, objects)).stream(),
                        Stream.of(parallel ? step.with("parallel", Value.of(true)) : step))
                .toList();
    }

    private Optional<Native> asSystem(List<Phase> phases, String directory) {
        List<Build.Phase> kinds = phases.stream().map(Phase::kind).toList();
        boolean onlyMake = block == Easyblock.CONFIGURE_MAKE
                && kinds.equals(List.of(Build.Phase.BUILD, Build.Phase.INSTALL))
                && phases.get(1).options().matches("(?i)prefix=\"?\\{\\{prefix}}\"?");
        boolean inSource = !objects.equals("{{build}}");
        if (!(onlyMake || kinds.equals(List.of(Build.Phase.values()))) || (inSource && !directory.equals(start))) {
            return Optional.empty();
        }
        String name = onlyMake
                ? "make"
                : block.usesCMake()
                        ? (block.runsNinja() ? "cmake_ninja" : "cmake")
                        : block == Easyblock.MESON_NINJA ? "meson" : "autotools";
        Reading entries = new Reading();
        for (Phase phase : phases) {
            Optional<String> detached = Commands.detached(phase.before());
            Optional<List<String>> words = commands.words(phase.options()).filter(it -> fits(name, phase.kind(), it));
            if (!phase.usual()
                    || words.isEmpty()
                    || (detached.isEmpty() && !phase.before().isEmpty())) {
                steps(phase)
                        .forEach(step -> entries.add(
                                Key.valueOf("INSTEAD_" + phase.kind().name()), step));
                continue;
            }
            detached.ifPresent(
                    line -> entries.add(Key.valueOf("BEFORE_" + phase.kind().name()), commands.step(line, objects)));
            if (phase.kind() != Build.Phase.INSTALL) {
                words.get()
                        .forEach(word -> entries.add(phase.kind() == Build.Phase.BUILD ? Key.TARGETS : Key.ARGS, word));
            } else if (!onlyMake && !words.get().isEmpty()) {
                entries.add(Key.INSTALL_TARGETS, "install");
                words.get().forEach(word -> entries.add(Key.INSTALL_TARGETS, word));
            }
        }
        boolean unusual = inSource && name.matches("cmake.*|meson");
        return Optional.of(new Native(new Shape(name, directory, unusual, Phases.isSerial(config)), entries));
    }

    /** CMake takes a stray word for the source folder, unless the real one follows it. */
    private static boolean fits(String system, Build.Phase phase, List<String> words) {
        if (words.stream().anyMatch(word -> word.matches(".*\\$[({]?(EB|LIB|MPI|F90).*"))) {
            return false;
        }
        if (system.startsWith("cmake") && phase == Build.Phase.CONFIGURE) {
            return IntStream.range(0, words.size())
                    .allMatch(i -> words.get(i).matches("(?s)-[^GSB].*")
                            || (i > 0 && words.get(i - 1).matches("-[DCU]")));
        }
        return !system.matches("meson|cmake_ninja") || phase != Build.Phase.INSTALL || words.isEmpty();
    }

    private String mappedCommand() {
        Object source = config.list("sources").stream().findFirst().orElse("");
        String file = templates.fixed(
                "sources",
                Py.str(source instanceof PyDict ? Easyconfig.entries(source).getOrDefault("filename", "") : source));
        for (Object entry : config.list("cmds_map")) {
            List<Object> pair = Easyconfig.items(entry);
            if (Pattern.compile(templates.fixed("cmds_map", Py.text(pair.get(0))))
                    .matcher(file)
                    .lookingAt()) {
                return commands.prepare("cmds_map", Py.text(pair.get(1)).replace("%%%%", "%"));
            }
        }
        config.leftover("cmds_map", "no command in cmds_map for the archive");
        return "false";
    }

    private void unpack() {
        boolean asItIs = Easyblock.keepsFile(config);
        if (asItIs) {
            script.add(Key.STEPS, Value.table("chmod", "*").with("mode", "755"));
        }
        List<Object> own = block == Easyblock.TARBALL
                ? List.of()
                : config.list(config.isSet("install_cmd") ? "install_cmd" : "install_cmds");
        String before = commands.prepare("preinstallopts", config.text("preinstallopts"));
        for (Object command : own) {
            String line = before + " " + commands.prepare("install_cmd", Py.text(command)) + " "
                    + commands.prepare("installopts", config.text("installopts"));
            script.add(Key.STEPS, commands.step(line.strip(), start));
        }
        if (!own.isEmpty()) {
            return;
        }
        Reading entries = new Reading();
        String first = Stream.of(
                        before.replaceFirst("\\s*&&$", ""),
                        commands.prepare("preinstall_cmd", config.text("preinstall_cmd")))
                .filter(it -> !it.isEmpty() && block == Easyblock.TARBALL)
                .collect(joining(" && "));
        if (!first.isEmpty()) {
            script.add(Key.STEPS, commands.step(first, start));
            entries.add(Key.BEFORE_INSTALL, commands.step(first, start));
        }
        boolean nested = config.text("install_type").equals("subdir");
        String to = "{{prefix}}" + (nested ? "/" + config.text("name").toLowerCase(Locale.ROOT) : "");
        script.add(
                Key.STEPS,
                Value.table("copy", start.isEmpty() ? "{{source}}" : start).with("to", to));
        system = nested || asItIs
                ? Optional.empty()
                : Optional.of(new Native(new Shape("unpack", start, false, false), entries));
    }
}
