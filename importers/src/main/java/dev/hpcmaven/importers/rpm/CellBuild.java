package dev.hpcmaven.importers.rpm;

import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.merge.Reading;
import dev.hpcmaven.importers.shell.Script;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What a spec does in one cell: its list entries, and the shell statements that remain of each section. */
final class CellBuild {
    static final List<String> SECTIONS = List.of("prep", "build", "install", "check");

    private static final String FLAGS = "-O3 -g -fexceptions -fstack-protector-strong";
    private static final Pattern SUPPLIED = Pattern.compile("CC|CXX|FC|F77|(C|CXX|CPP|F|FC|F77|LD)FLAGS|LIBS|\\w*PATH"
            + "|HOME|PWD|OLDPWD|USER|TMPDIR|RANDOM|DESTDIR|.*[a-z].*|_");
    private static final Pattern MODULE = Pattern.compile("(?m)(^|[;&|])\\s*module\\s");
    private static final Pattern OUTSIDE = Pattern.compile("RPM_BUILD_ROOT[}\"]*/+(usr|etc|var|lib|s?bin|opt|srv)\\b");
    private static final Pattern PATCH = Pattern.compile("%patch(\\d*)(.*)");

    private final Recipe recipe;
    private final Draft draft;
    private final SpecFile spec;
    private final Requirements requirements;
    private final Reading reading = new Reading();
    private final Map<String, List<String>> scripts = new HashMap<>();
    private final Map<String, String> variables = new TreeMap<>();
    private String folder = "";

    CellBuild(Recipe recipe, SpecFile spec, Draft draft) {
        this.recipe = recipe;
        this.draft = draft;
        this.spec = spec;
        this.requirements = new Requirements(spec, draft.name());
        SECTIONS.forEach(this::section);
        requirements.addTo(reading);
        if (spec.isSet("ohpc_compiler_dependent")) {
            for (String name : List.of("CFLAGS", "CXXFLAGS", "FCFLAGS", "F77FLAGS")) {
                String own = spec.macro("OHPC_" + name).replace("\"", "");
                reading.add(Key.ENV, name, Value.of(own.isEmpty() ? FLAGS : own));
            }
        }
        String architecture = spec.cell().architecture();
        if (spec.first("exclusivearch")
                        .filter(it -> !it.text().contains(architecture))
                        .isPresent()
                || spec.first("excludearch")
                        .filter(it -> it.text().contains(architecture))
                        .isPresent()) {
            reading.add(Key.CONFLICTS, "target=" + architecture + ":");
        }
    }

    private void section(String name) {
        List<Line> kept = new ArrayList<>();
        for (Line statement : spec.statements(name)) {
            String text = statement.text().strip();
            if (text.matches("%(auto)?setup\\b.*")) {
                setup(statement);
            } else if (PATCH.matcher(text).matches()) {
                if (kept.stream().anyMatch(CellBuild::isCommand)) {
                    spec.leftover(statement.number(), "a patch that follows shell commands");
                }
                patch(statement);
            } else if (text.matches("module\\s+(load|add)(\\s+[\\w./+-]+)+")) {
                Arrays.stream(text.split("\\s+"))
                        .skip(2)
                        .forEach(module -> requirements.load(module, List.of("build", "link")));
            } else if (isCommand(statement) && ModuleFile.concerns(statement)) {
                dropComments(kept);
                ModuleFile.read(statement, spec, requirements, reading);
            } else if (text.matches("export PATH=/opt/ohpc/pub/utils/autotools/bin:\\$\\{?PATH}?")) {
                requirements.load("autotools", List.of("build"));
            } else if (text.equals("%ohpc_setup_compiler") || text.equals("module purge")) {
                dropComments(kept);
            } else {
                kept.add(statement);
            }
        }
        dropComments(kept);
        kept.stream().filter(CellBuild::isCommand).forEach(this::examine);
        scripts.put(name, kept.stream().map(Line::text).toList());
    }

    private static boolean isCommand(Line statement) {
        return !statement.text().isBlank() && !statement.text().strip().startsWith("#");
    }

    private static void dropComments(List<Line> kept) {
        while (!kept.isEmpty() && !isCommand(kept.get(kept.size() - 1))) {
            kept.remove(kept.size() - 1);
        }
    }

    private void examine(Line statement) {
        Script script = new Script(statement.text());
        spec.complete(statement);
        if (statement.text().contains("{{dep.python.")) {
            requirements.load("python", List.of("build"));
        }
        if (statement.text().contains("/opt/ohpc") || statement.text().contains("/usr/lib/rpm")) {
            spec.leftover(statement.number(), "a path of OpenHPC's or RPM's own installation");
        }
        if (MODULE.matcher(script.syntax()).find()) {
            spec.leftover(statement.number(), "a module command inside other shell commands");
        }
        if (!script.isFillable()) {
            spec.leftover(statement.number(), "a path in a here-document that the shell does not expand");
        }
        if (OUTSIDE.matcher(statement.text()).find()) {
            spec.leftover(statement.number(), "a file that is installed outside the prefix");
        }
        for (String name : script.reads()) {
            Optional<String> value = switch (name) {
                case "RPM_BUILD_ROOT" -> Optional.of(RpmFormat.STAGE);
                case "RPM_OPT_FLAGS" -> Optional.of("-O2 -g");

                default -> requirements.variable(name);
            };
            value.ifPresent(it -> variables.put(name, it));
            // Specs leave a variable empty in some cells by setting it only in others.
            if (value.isEmpty()
                    && !SUPPLIED.matcher(name).matches()
                    && !Pattern.compile("\\b" + name + "(\\+?=| in )")
                            .matcher(recipe.text())
                            .find()) {
                spec.leftover(statement.number(), "the variable " + name + ", which the spec does not set");
            }
        }
    }

    private void setup(Line statement) {
        String text = statement.text().strip();
        if (text.matches(".*\\s-q?[abcDT].*")) {
            spec.leftover(statement.number(), "a %setup that does more than unpack one archive");
        }
        option(text, "q?n")
                .filter(name -> name.contains("/"))
                .ifPresent(name -> folder = name.replaceFirst("[^/]*/", ""));
        if (text.startsWith("%auto") && !text.matches(".*\\s-N\\b.*")) {
            spec.tags().forEach((tag, lines) -> {
                if (tag.startsWith("patch")) {
                    lines.forEach(line -> apply(line, text));
                }
            });
        }
    }

    private void patch(Line statement) {
        String text = statement.text().strip().replaceFirst("^%patch\\s*(\\d+)", "%patch -P $1");
        Optional<Line> declared =
                spec.first("patch" + option(text, "P").orElse("").replaceFirst("^0+", ""));
        if (declared.isEmpty() || text.matches(".*\\s-[Rd].*")) {
            spec.leftover(statement.number(), "a patch that is not declared, or is applied with -R or -d");
        }
        declared.ifPresent(line -> apply(line, text));
    }

    private void apply(Line declared, String command) {
        if (!spec.complete(declared)) {
            return;
        }
        long strip = option(command, "p")
                .filter(it -> it.matches("\\d\\d?"))
                .map(Long::parseLong)
                .orElse(0L);
        reading.addPatch(RpmFormat.bring(recipe, declared.text(), draft), strip, folder);
    }

    private static Optional<String> option(String command, String letters) {
        return Pattern.compile("\\s-" + letters + "\\s*(\\S+)")
                .matcher(command)
                .results()
                .findFirst()
                .map(it -> it.group(1));
    }

    Reading reading() {
        return reading;
    }

    List<String> script(String section) {
        return scripts.getOrDefault(section, List.of());
    }

    /** What RPM and the dependencies' modules would have set, of the variables that the scripts read. */
    Map<String, String> variables() {
        return variables;
    }

    /** Where the scripts start, inside the source. */
    String folder() {
        return folder;
    }
}
