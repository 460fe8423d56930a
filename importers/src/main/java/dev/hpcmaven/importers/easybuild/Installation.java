package dev.hpcmaven.importers.easybuild;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.shell.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps for {@code files_to_copy}, and for what follows the install. {@code directory} is where they run. */
record Installation(Easyconfig config, Templates templates, Commands commands, String directory) {
    private static final String FILES = "files_to_copy";

    List<Value.Table> copies() {
        List<Value.Table> steps = new ArrayList<>();
        List<Object> loose = new ArrayList<>();
        for (Object entry : config.list(FILES)) {
            if (entry instanceof PyList pair && pair.items().size() == 2) {
                steps.addAll(copy(loose, ""));
                loose.clear();
                steps.addAll(copy(
                        Easyconfig.items(pair.items().get(0)),
                        Py.text(pair.items().get(1))));
            } else {
                loose.add(Py.text(entry));
            }
        }
        steps.addAll(copy(loose, ""));
        return steps;
    }

    private List<Value.Table> copy(List<Object> files, String folder) {
        String to = templates
                .open(FILES, folder)
                .replaceFirst("^(?!\\{\\{prefix}})", "{{prefix}}/")
                .replaceFirst("(/\\.?)+$", "");
        List<Value.Table> steps = new ArrayList<>();
        List<String> patterns = new ArrayList<>();
        for (Object file : files) {
            List<Object> names = Easyconfig.items(file);
            String pattern = templates.open(FILES, Py.text(names.get(0)));
            if (names.size() > 1) {
                steps.add(command(List.of(pattern), to, "/" + templates.open(FILES, Py.text(names.get(1)))));
            } else {
                patterns.add(pattern);
            }
        }
        if (!patterns.isEmpty()) {
            steps.add(command(patterns, to, ""));
        }
        return steps;
    }

    /** EasyBuild looks for each file where it built, and then in the source folder. */
    private Value.Table command(List<String> patterns, String folder, String name) {
        String words = patterns.stream().map(Installation::word).collect(joining(" "));
        String to = word(folder + name);
        String copy = directory.isEmpty() || patterns.stream().allMatch(it -> it.startsWith("{{"))
                ? "cp -RH " + words + " " + to
                : "for file in " + words + "; do if [ -e \"$file\" ]; then cp -RH \"$file\" " + to
                        + "; else cp -RH {{source}}/$file " + to + "; fi; done";
        Value.Table step = new Script("mkdir -p " + word(folder) + "; " + copy).step(Map.of(), true);
        return directory.isEmpty() ? step : step.with("directory", directory);
    }

    /** Only its wildcards and look-ups mean anything to the shell. */
    static String word(String pattern) {
        return Pattern.compile("(\\{\\{[\\w.-]+}})|[^\\w./*?\\[\\]+,=@%:-]")
                .matcher(pattern)
                .replaceAll(it -> Matcher.quoteReplacement((it.group(1) == null ? "\\" : "") + it.group()));
    }

    List<Value.Table> afterwards() {
        List<Value.Table> steps = new ArrayList<>();
        for (Object command : config.list("postinstallcmds")) {
            String line = commands.prepare("postinstallcmds", Py.text(command));
            if (!line.isEmpty()) {
                steps.add(commands.step(line, directory));
            }
        }
        for (String language : List.of("bash", "perl", "python")) {
            String parameter = "fix_" + language + "_shebang_for";
            if (config.isSet(parameter)) {
                String files = config.list(parameter).stream()
                        .map(pattern -> word(templates.open(parameter, Py.text(pattern))))
                        .collect(joining(" "));
                String line = "#!/usr/bin/env " + language.replace("python", "python3");
                steps.add(new Script("grep -sIlZ . " + files + " | xargs -0r sed -i --follow-symlinks -e '1s|^#!.*"
                                + language + ".*|" + line + "|' -e '1{/^#!/!s|^|" + line + "\\n|}'")
                        .step(Map.of(), true)
                        .with("directory", "{{prefix}}"));
            }
        }
        return steps;
    }
}
