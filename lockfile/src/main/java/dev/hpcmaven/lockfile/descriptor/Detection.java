package dev.hpcmaven.lockfile.descriptor;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.toml.Element;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The {@code [detect]} table: how to find a package on the machine.
 *
 * @param commands program names by key, each exported under its key
 * @param optional the keys of those that need not exist. Of a compiler's, only the languages in use must.
 * @param suffixes endings with which a distribution tells its commands from a rival's, such as {@code .openmpi}
 * @param libraries patterns for the shared libraries that belong to it, wherever they lie
 * @param files paths that must exist under the prefix
 * @param variables environment variables that may name the prefix
 * @param prefixes usual places, tried after the {@code PATH}
 * @param install how to get it, as a sentence
 * @param formerNames what older releases call a program, by its key
 */
public record Detection(
        SortedMap<String, String> commands,
        List<String> optional,
        List<String> suffixes,
        List<String> files,
        List<String> libraries,
        List<String> variables,
        List<String> prefixes,
        Probe version,
        String install,
        Map<String, String> formerNames) {

    public Detection(
            SortedMap<String, String> commands,
            List<String> optional,
            List<String> suffixes,
            List<String> files,
            List<String> libraries,
            List<String> variables,
            List<String> prefixes,
            Probe version,
            String install) {
        this(commands, optional, suffixes, files, libraries, variables, prefixes, version, install, Map.of());
    }

    /**
     * Finds the version: the groups of {@code pattern}, joined by dots, in a command's output or else in a file.
     *
     * @param run a key of {@link #commands} and its arguments, or empty
     * @param files paths under the prefix, of which the first that matches counts
     * @param hexadecimal whether the groups are numbers to the base 16
     */
    public record Probe(List<String> run, List<String> files, Pattern pattern, boolean hexadecimal) {
        public Probe(List<String> run, List<String> files, Pattern pattern) {
            this(run, files, pattern, false);
        }

        public Optional<String> versionIn(String text) {
            Matcher match = pattern.matcher(text);
            return match.find()
                    ? Optional.of(IntStream.rangeClosed(1, match.groupCount())
                            .mapToObj(match::group)
                            .filter(Objects::nonNull)
                            .map(part -> hexadecimal && part.matches("\\p{XDigit}+")
                                    ? new BigInteger(part, 16).toString()
                                    : part)
                            .collect(joining(".")))
                    : Optional.empty();
        }
    }

    static Detection read(Element table) {
        table.allow(
                "commands",
                "former_names",
                "optional",
                "suffixes",
                "files",
                "libraries",
                "variables",
                "prefixes",
                "version",
                "install");
        SortedMap<String, String> commands = new TreeMap<>();
        table.entries("commands").forEach((key, command) -> commands.put(key, command.parse(Compiler::programName)));
        Map<String, String> formerNames = new TreeMap<>();
        table.find("former_names").ifPresent(names -> names.allow(List.copyOf(commands.keySet())));
        table.entries("former_names").forEach((key, name) -> formerNames.put(key, name.parse(Compiler::programName)));
        Element version = table.get("version").allow("run", "files", "pattern", "hexadecimal");
        List<String> run = version.strings("run");
        if (!run.isEmpty() && !commands.containsKey(run.get(0))) {
            throw version.get("run").error(Suggestions.unknown("key of commands", run.get(0), commands.keySet()));
        }
        Pattern pattern = version.get("pattern").parse(Entries::regex);
        if (pattern.matcher("").groupCount() == 0) {
            throw version.get("pattern").error("put the version's part of the pattern in parentheses.");
        }
        return new Detection(
                commands,
                table.strings("optional"),
                table.strings("suffixes"),
                table.strings("files"),
                table.strings("libraries"),
                table.strings("variables"),
                table.strings("prefixes"),
                new Probe(run, version.strings("files"), pattern, version.flag("hexadecimal", false)),
                table.text("install", ""),
                formerNames);
    }
}
