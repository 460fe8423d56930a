package dev.hpcmaven.importers.rpm;

import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.merge.Reading;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Tcl module file that a spec's {@code %install} writes. */
final class ModuleFile {
    private static final Pattern FOLDER = Pattern.compile("/opt/ohpc/(pub|admin)/module(files|deps)");
    private static final Pattern ECHO = Pattern.compile("\\s*echo\\s+(['\"])(.*)\\1\\s*>.*");
    private static final Pattern SETTING = Pattern.compile("(setenv|prepend-path)\\s+([A-Za-z_]\\w*)\\s+(\"?)(.*)\\3");
    private static final Pattern DESCRIPTIVE =
            Pattern.compile("|#.*|}|(proc ModulesHelp|puts|module-whatis|family|conflict|set\\s+\\w*[vV]ersion)\\b.*");
    /** What every module file of the plugin has. */
    private static final Pattern USUAL = Pattern.compile("PATH s?bin|LD_LIBRARY_PATH lib(64)?|MANPATH (share/)?man"
            + "|PKG_CONFIG_PATH (lib|lib64|share)/pkgconfig");

    private ModuleFile() {}

    /** Whether a statement serves only the module file or the choice of the default version. */
    static boolean concerns(Line statement) {
        return FOLDER.matcher(statement.text().lines().findFirst().orElse("")).find();
    }

    static void read(Line statement, SpecFile spec, Requirements requirements, Reading reading) {
        List<String> lines = statement.text().lines().toList();
        Matcher echo = ECHO.matcher(statement.text());
        List<String> commands = List.of();
        if (echo.matches()) {
            commands = List.of(echo.group(2));
        } else if (lines.get(0).contains("<<") && lines.size() > 1) {
            commands = lines.subList(1, lines.size() - 1);
        } else if (!statement.text().matches("\\s*(mkdir|install -d|ln|chmod)\\b.*")) {
            spec.leftover(statement.number(), "a module file that is not written by cat or echo");
        }
        for (String command : commands) {
            String text = command.strip();
            if (!DESCRIPTIVE.matcher(text).matches()
                    && spec.complete(new Line(statement.number(), text))
                    && !command(text, requirements, reading)) {
                spec.leftover(statement.number(), "a module command other than setenv, prepend-path and depends-on");
            }
        }
    }

    private static boolean command(String text, Requirements requirements, Reading reading) {
        if (text.matches("(depends-on|prereq|module\\s+load)(\\s+[\\w./+-]+)+")) {
            Arrays.stream(text.replaceFirst("^module\\s+", "").split("\\s+"))
                    .skip(1)
                    .forEach(module -> requirements.load(module, List.of("run")));
            return true;
        }
        Matcher setting = SETTING.matcher(text);
        if (!setting.matches() || setting.group(4).matches(".*([$\\[`]|/opt/ohpc).*")) {
            return false;
        }
        String value = setting.group(4);
        if (value.contains("{{dep.python.")) {
            requirements.load("python", List.of("run"));
        }
        if (setting.group(1).equals("setenv")) {
            reading.add(Key.MODULE_ENV, setting.group(2), Value.of(value));
            // A spec that loads the module builds with it too.
            reading.add(Key.EXPORTS_ENV, setting.group(2), Value.of(value));
        } else if (!USUAL.matcher(setting.group(2) + " " + value.replace("{{prefix}}/", ""))
                .matches()) {
            reading.add(Key.MODULE_PATHS, setting.group(2), Value.of(value));
        }
        return true;
    }
}
