package dev.hpcmaven.lockfile.stack;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.toml.Element;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A parsed {@code site.toml}: facts about one machine or site, which never enter the lock.
 *
 * @param path where the file is, or where to create it
 * @param mirrors the site's own URLs for each {@code mirror://} name
 */
public record SiteFile(Path path, List<External> externals, Map<String, List<String>> mirrors) {
    public static final int FORMAT = 1;

    /**
     * Where the site keeps a package.
     *
     * @param commands program names or paths that replace the descriptor's, by key
     */
    public record External(Spec spec, Path prefix, Map<String, String> commands, Location at) {}

    /** Reads the file. Where there is none, the site has nothing special. */
    public static SiteFile read(Path path) {
        if (!Files.exists(path)) {
            return new SiteFile(path, List.of(), Map.of());
        }
        Element file = TomlFiles.read(path, path.toString());
        TomlFiles.checkFormat(file, FORMAT);
        file.allow("format", "external", "mirrors");
        Map<String, List<String>> mirrors = new TreeMap<>();
        file.entries("mirrors")
                .forEach((name, urls) -> mirrors.put(
                        name, urls.list().stream().map(Element::string).toList()));
        return new SiteFile(
                path, file.list("external").stream().map(SiteFile::external).toList(), mirrors);
    }

    private static External external(Element table) {
        table.allow("spec", "prefix", "commands");
        Path prefix = Path.of(table.get("prefix").string());
        if (!prefix.isAbsolute()) {
            throw table.get("prefix").error("expected an absolute path, found \"" + prefix + "\".");
        }
        Map<String, String> commands = new TreeMap<>();
        table.entries("commands").forEach((key, command) -> commands.put(key, command.string()));
        return new External(Section.external(table.get("spec")).value(), prefix, commands, table.at());
    }
}
