package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The {@code [detect]} table: how to find a package on the machine.
 *
 * @param commands program names by key, each exported under its key. A compiler lists {@code cc}, {@code cxx} and
 *     {@code fc}, of which only the languages in use must exist.
 * @param files paths that must exist under the prefix
 * @param variables environment variables that may name the prefix
 * @param prefixes usual places, tried after the {@code PATH}
 * @param install how to get it, as a sentence
 */
public record Detection(
        SortedMap<String, String> commands,
        List<String> files,
        List<String> variables,
        List<String> prefixes,
        Probe version,
        String install) {

    /**
     * Finds the version: the groups of {@code pattern}, joined by dots, in a command's output or else in a file.
     *
     * @param run a key of {@link #commands} and its arguments, or empty
     * @param files paths under the prefix, of which the first that matches counts
     */
    public record Probe(List<String> run, List<String> files, Pattern pattern) {}

    public boolean isCompiler() {
        return commands.containsKey(Language.C.command());
    }

    static Detection read(Element table) {
        table.allow("commands", "files", "variables", "prefixes", "version", "install");
        SortedMap<String, String> commands = new TreeMap<>();
        table.entries("commands").forEach((key, command) -> commands.put(key, command.string()));
        Element version = table.get("version").allow("run", "files", "pattern");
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
                table.strings("files"),
                table.strings("variables"),
                table.strings("prefixes"),
                new Probe(run, version.strings("files"), pattern),
                table.text("install", ""));
    }
}
