package dev.hpcmaven.importers.spack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.internal.FixUpOutcome;
import dev.hpcmaven.importers.python.Parser;
import dev.hpcmaven.importers.python.Stmt;
import dev.hpcmaven.importers.python.internal.Replacement;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.toml.Element;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** The fix-ups of one import: the user's, and those that the plugin ships. docs/fix-ups.md describes their files. */
final class FixUps {
    private static final int FORMAT = 1;

    /** One entry of a package's fix-up. */
    record Entry(Replacement replacement, List<String> leftovers, String does) {}

    private final List<Path> folders;

    FixUps(List<Path> folders) {
        this.folders = folders;
    }

    /** The user's file for a package replaces the plugin's. */
    List<Entry> of(String name) {
        String file = name + ".toml";
        try {
            return folders.stream()
                    .map(folder -> folder.resolve(file))
                    .filter(Files::exists)
                    .findFirst()
                    .map(own -> TomlFiles.read(own, own.toString()))
                    .or(() -> Optional.ofNullable(FixUps.class.getResource("fix-ups/" + file))
                            .map(url -> TomlFiles.parse(Uncheck.get(() -> IOUtils.toString(url, UTF_8)), file)))
                    .map(FixUps::entries)
                    .orElse(List.of());
        } catch (StackException e) {
            throw new RecipeException(0, "its fix-up is invalid: " + e.getMessage());
        }
    }

    private static List<Entry> entries(Element file) {
        TomlFiles.checkFormat(file, FORMAT);
        return file.allow("format", "settle").list("settle").stream()
                .map(entry -> entry.allow("in", "statement", "digest", "leftovers", "does", "python"))
                .map(entry -> new Entry(
                        new Replacement(
                                entry.get("in").string(),
                                entry.text("statement", ""),
                                entry.text("digest", "").strip(),
                                python(entry.get("python"))),
                        entry.get("leftovers").list().stream()
                                .map(Element::string)
                                .toList(),
                        entry.get("does").string()))
                .toList();
    }

    private static String python(Element code) {
        String text = code.string().stripIndent();
        try {
            Parser.parse(text);
        } catch (RecipeException e) {
            throw code.error(
                    "in line " + e.in("").line() + " of this code, " + e.in("").reason());
        }
        return text;
    }

    /** A recipe's statements with its fix-up, whose entries are reported to {@code outcomes}. */
    List<Stmt> parse(Recipe recipe, String name, boolean numbered, Consumer<FixUpOutcome> outcomes) {
        List<Entry> entries = of(name);
        Map<Replacement, String> found = new HashMap<>();
        List<Stmt> module = Parser.parse(
                recipe.text(),
                numbered,
                entries.stream().map(Entry::replacement).toList(),
                found::put);
        for (Entry entry : entries) {
            Replacement replacement = entry.replacement();
            String digest = found.getOrDefault(replacement, "");
            outcomes.accept(new FixUpOutcome(
                    replacement.owner(),
                    !digest.isEmpty() && digest.equalsIgnoreCase(replacement.digest()),
                    digest,
                    entry.leftovers(),
                    entry.does()));
        }
        return module;
    }
}
