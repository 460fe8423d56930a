package dev.hpcmaven.importers.easybuild;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.shell.Script;
import dev.hpcmaven.importers.shell.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the command lines that EasyBuild would give to Bash into steps. */
final class Commands {
    private static final Pattern COMPILER = Pattern.compile("(MPI)?(CC|CXX|FC|F77|F90)");

    /** What every build's environment has, or may as well lack. */
    private static final Pattern AMBIENT = Pattern.compile("CC|CXX|FC|F77|CPPFLAGS|LDFLAGS|\\w*PATH|PERL5LIB|HOME|USER"
            + "|(OLD)?PWD|TMPDIR|SHELL|RANDOM|ORIGIN|LD_PRELOAD|PIPESTATUS|_|.*[a-z].*");

    private static final Pattern EASYBUILDS =
            Pattern.compile("EB[A-Z]+\\w*|LIB(BLAS|LAPACK|SCALAPACK|FFT)\\w*|\\w+_(LIB|INC)_DIR|MKLROOT");
    private static final Pattern LASTING = Pattern.compile(
            "(^|[;&|\n{])\\s*((export|unset|cd|pushd|source|\\.|ulimit|umask|set|shopt|alias|eval|if|then|else|for|do)\\s|\\w+\\+?=)");
    private static final Pattern PYTHON =
            Pattern.compile("(?<=^|[;&|(\n`]|\\bwhich|command -v)(\\s*(?:\\w+=\\S*\\s+)*)python(?![\\w./=-])");
    private static final Pattern PATCHED_IN =
            Pattern.compile("\\bEB(ROOT|VERSION)\\w+|(?<=\\$|\\$[({]|ENV\\{)[A-Z]\\w+");
    private static final Set<String> BUILT_IN = Set.of(
            "cd", "export", "unset", "source", ".", ":", "!", "command", "type", "time", "ulimit", "set", "eval",
            "exit", "hash", "echo");

    private final Easyconfig config;
    private final Templates templates;
    private final Variables variables;
    private final Needs needs;

    Commands(Easyconfig config, Templates templates, Variables variables, Needs needs) {
        this.config = config;
        this.templates = templates;
        this.variables = variables;
        this.needs = needs;
    }

    /** A parameter's text with look-ups, and with what only an EasyBuild installation has replaced. */
    String prepare(String parameter, String raw) {
        String text = templates.open(parameter, raw).strip();
        if (needs.has("python")) {
            // EasyBuild's Python has a program of this name, and the machine's may not.
            text = PYTHON.matcher(text).replaceAll("$1python3");
            text = text.replaceAll("\\$\\{?EBROOTPYTHON}?/bin/python3?(?![\\w.-])", "{{dep.python.command}}");
        }
        // EasyBuild links lib64 to lib in every prefix.
        text = Pattern.compile("(?<!\\\\)\\$\\{?(EBROOT\\w+)}?/lib64\\b")
                .matcher(text)
                .replaceAll(it -> Matcher.quoteReplacement(variables
                        .value(it.group(1))
                        .filter(root -> root.startsWith("{{dep."))
                        .map(root -> root.replace(".prefix", ".libdir"))
                        .orElse(it.group())));
        examine(parameter, text);
        return text;
    }

    private void examine(String parameter, String text) {
        Script script = new Script(text);
        for (String name : script.reads()) {
            boolean unset =
                    !AMBIENT.matcher(name).matches() && variables.value(name).isEmpty();
            if (unset
                    && !Pattern.compile("\\b" + name + "(['\"]?\\s*(\\+?=|:)| in )")
                            .matcher(config.recipe().text())
                            .find()) {
                config.leftover(parameter, "the variable " + name);
            }
        }
        if (!script.isFillable()) {
            config.leftover(parameter, "a path in a here-document that the shell does not expand");
        }
        if (text.contains("{{dep.mpi.") && !needs.has("mpi")) {
            config.leftover(parameter, "an MPI command under a toolchain without MPI");
        }
        if (Pattern.compile("(^|[;&|])\\s*(module|ml|eb)\\s")
                .matcher(script.syntax())
                .find()) {
            config.leftover(parameter, "a module command");
        }
    }

    Optional<List<String>> words(String line) {
        return Words.of(line, variables::value);
    }

    /** The commands of a {@code pre...opts}, if they can be a step of their own because they leave the shell as it was. */
    static Optional<String> detached(String before) {
        String syntax = new Script(before).syntax();
        boolean apart = syntax.endsWith("&&")
                && !LASTING.matcher(syntax).find()
                && !syntax.contains(";")
                && !syntax.contains("||");
        return apart ? Optional.of(before.substring(0, before.length() - 2).strip()) : Optional.empty();
    }

    /** {@code directory} is empty for the source folder. */
    Value.Table step(String command, String directory) {
        // EasyBuild's compilers are names without a slash, which a sed script may count on. Ours are on the PATH too.
        Set<String> read = command.contains("sed ") ? new Script(command).reads() : Set.of();
        String line = read.stream()
                .filter(COMPILER.asMatchPredicate())
                .map(name -> name + "=${" + name + "##*/}; ")
                .collect(joining("", "", command));
        Value.Table step =
                words(line).flatMap(Commands::direct).orElseGet(() -> new Script(line).step(environment(line), false));
        return directory.isEmpty() ? step : step.with("directory", directory);
    }

    private static Optional<Value.Table> direct(List<String> words) {
        Map<String, Value> env = new TreeMap<>();
        int first = 0;
        for (; first < words.size() && words.get(first).matches("(?s)[A-Za-z_]\\w*=.*"); first++) {
            String[] assignment = words.get(first).split("=", 2);
            env.put(assignment[0], Value.of(assignment[1]));
        }
        // A makefile that is told "$(EBROOTZLIB)" reads the variable itself.
        if (first == words.size()
                || BUILT_IN.contains(words.get(first))
                || words.stream().anyMatch(word -> word.contains("$"))) {
            return Optional.empty();
        }
        Value.Table step = Value.Table.EMPTY.with("run", Value.of(words.subList(first, words.size())));
        return Optional.of(env.isEmpty() ? step : step.with("env", new Value.Table(env)));
    }

    /** The variables that the text names, even for a makefile to expand, and that the build's environment lacks. */
    Map<String, Value> environment(String text) {
        Map<String, Value> env = new TreeMap<>();
        Variables.REFERENCE
                .matcher(text)
                .results()
                .map(Variables::name)
                .forEach(name -> variables
                        .value(name)
                        .filter(any -> !AMBIENT.matcher(name).matches())
                        .ifPresent(value -> env.put(name, Value.of(value))));
        return env;
    }

    /** The variables of EasyBuild's that a patch makes the source read. */
    Map<String, Value> readBy(String patch) {
        Map<String, Value> env = new TreeMap<>();
        patch.lines()
                .filter(line -> line.startsWith("+") && (line.contains("$") || line.contains("EB")))
                .flatMap(line -> PATCHED_IN.matcher(line).results())
                .map(MatchResult::group)
                .distinct()
                .filter(name ->
                        EASYBUILDS.matcher(name).matches() || name.matches("MPI(CC|CXX|F\\w+)|F90(FLAGS)?|\\w+_SEQ"))
                .forEach(name -> variables.value(name).ifPresentOrElse(value -> env.put(name, Value.of(value)), () -> {
                    if (name.startsWith("EBVAR") || name.matches("EBROOTGCC.*|LIB(BLAS|LAPACK|SCALAPACK|FFT).*")) {
                        config.leftover("patches", "the variable " + name);
                    }
                }));
        return env;
    }
}
