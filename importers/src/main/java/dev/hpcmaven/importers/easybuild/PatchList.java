package dev.hpcmaven.importers.easybuild;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.merge.Reading;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyDict;
import dev.hpcmaven.lockfile.descriptor.internal.Checksum;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** An easyconfig's {@code patches}. */
final class PatchList {
    private static final int MAX_BYTES = 64 << 20;
    private static final Pattern HEADER =
            Pattern.compile("(?m)^(?:---|\\*\\*\\*) +(\\S+).*\\R(?:\\+\\+\\+|---) +(\\S+)");

    /** Folders of a source, which are never a copy of all of it. */
    private static final Pattern INNER =
            Pattern.compile("c|cmake|docs?|examples|include|lib|scripts|src|test(s|ing)?|tools");

    private final Easyconfig config;
    private final Templates templates;
    private final Commands commands;
    private final Draft draft;

    PatchList(Easyconfig config, Templates templates, Commands commands, Draft draft) {
        this.config = config;
        this.templates = templates;
        this.commands = commands;
        this.draft = draft;
    }

    /** Adds the patches, and gives the variables that they make the build read. */
    Map<String, Value> addTo(Reading reading) {
        Map<String, Value> env = new TreeMap<>();
        int position = config.list("sources").size();
        for (Object entry : config.list("patches")) {
            Map<String, Object> keys = keys(entry);
            String name = templates.fixed("patches", Py.text(keys.getOrDefault("name", "")));
            String path = keys.get("alt_location") instanceof String other
                    ? "../../" + other.substring(0, 1).toLowerCase(Locale.ROOT) + "/" + other + "/" + name
                    : name;
            String folder = templates
                    .fixed("patches", Py.str(keys.getOrDefault("sourcepath", "")))
                    .replaceFirst("/$", "");
            List<Checksum> digests = Source.checksums(config, templates, position++, name);
            if (!name.matches("[^/.][^/]*\\.(patch|diff)") || keys.containsKey("copy") || keys.containsKey("opts")) {
                config.leftover("patches", "a file in patches that is copied, fetched or applied with options");
            } else if (!folder.matches("|\\.\\.?|\\w[\\w.+/-]*") || folder.contains("/..")) {
                config.leftover("patches", "a patch for a folder outside the source");
            } else {
                String text = read(config.recipe().folder().resolve(path), digests);
                boolean stated = keys.containsKey("level") && !folder.equals("..");
                long strip = stated ? Py.whole(keys.getOrDefault("level", 1L)) : level(text);
                reading.addPatch(
                        draft.bring(config.recipe(), path),
                        strip,
                        Path.of(config.unpackedAt(), folder.startsWith(".") || templates.isTop(folder) ? "" : folder)
                                .toString());
                env.putAll(commands.readBy(text));
            }
        }
        return env;
    }

    private static Map<String, Object> keys(Object entry) {
        if (entry instanceof PyDict) {
            return Easyconfig.entries(entry);
        }
        List<Object> parts = Easyconfig.items(entry);
        return parts.size() == 1
                ? Map.of("name", parts.get(0))
                : Map.of("name", parts.get(0), parts.get(1) instanceof Long ? "level" : "sourcepath", parts.get(1));
    }

    /** Empty for a patch that is missing. */
    private String read(Path file, List<Checksum> digests) {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES);
            String text = new String(bytes, ISO_8859_1);
            // A checkout may have changed the line ends.
            byte[] unix = text.replace("\r\n", "\n").getBytes(ISO_8859_1);
            if (!digests.isEmpty() && digests.stream().noneMatch(it -> it.isOf(bytes) || it.isOf(unix))) {
                config.leftover("checksums", "a patch that does not have its checksum");
            }
            return text;
        } catch (IOException e) {
            throw new RecipeException(config.line("patches"), "cannot read " + file.getFileName() + " (" + e + ").");
        }
    }

    /**
     * EasyBuild tries each level against the unpacked source. Without the source, the level is the number of folders up
     * to the last that is a copy of the tree: one that differs between the two names, or is named like the archive.
     */
    private long level(String patch) {
        List<Long> levels = HEADER.matcher(patch)
                .results()
                .filter(it -> !it.group(1).equals("/dev/null")
                        && !it.group(2).equals("/dev/null")
                        && !it.group(2).matches("[\\d,]+"))
                .map(it -> level(
                        List.of(it.group(1).split("/+")), List.of(it.group(2).split("/+"))))
                .toList();
        return levels.stream().min(Comparator.naturalOrder()).orElse(1L);
    }

    private long level(List<String> before, List<String> after) {
        int level = 0;
        int shift = before.size() - after.size();
        for (int i = 0; i < after.size() - 1 && (i == level || after.get(0).isEmpty()); i++) {
            String folder = after.get(i);
            boolean differs = i + shift >= 0
                    && !before.get(i + shift).equals(folder)
                    && !INNER.matcher(folder).matches();
            boolean versioned = folder.matches(".*\\d.*") && templates.isTop(folder);
            // An archive that is named for its version has such a top folder, so the bare name is a folder in that.
            boolean named = templates.isTop(folder) && !isVersioned();
            boolean top = i == 0
                    ? differs || versioned || named || folder.matches("[ab]|\\.\\.?|.*\\d\\.\\d.*")
                    : (differs || versioned) && !isNamed(after, i);
            level = top ? i + 1 : level;
        }
        return level;
    }

    private boolean isVersioned() {
        String sources = Py.repr(config.find("sources").orElse(""));
        return !sources.contains("git_config")
                && (sources.contains("%(version)s") || sources.contains(config.text("version")));
    }

    /** Whether an earlier folder is already the archive's. */
    private boolean isNamed(List<String> path, int end) {
        return path.subList(0, end).stream().anyMatch(folder -> folder.matches(".*\\d.*") && templates.isTop(folder));
    }
}
