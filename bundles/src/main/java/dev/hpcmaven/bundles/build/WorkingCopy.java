package dev.hpcmaven.bundles.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.WorkingFolder;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * A lasting build of a developer's folder. The folder itself is only read: its changes are copied into the build's
 * source, and make does the rest.
 */
public final class WorkingCopy {
    private static final String NEEDS = "/needs";
    private static final String CONFIGURED = "/configured";
    private static final String SOURCE = "/source";
    /** Before a file's raw name. */
    private static final String ORIGINAL = "original:";

    private static final String COPY = "copy:";

    private final Path base;
    private final WorkingFolder folder;
    private final Properties state = new Properties();

    /** Clears {@code base}, which holds the build's work root, if the last build in it is of no use. */
    public WorkingCopy(Path base, BuildGraph graph, Instance instance) throws IOException {
        this.base = base;
        this.folder = graph.workingFolder(instance).orElseThrow();
        String needs = instance.needs().stream().map(graph::id).collect(joining(" "));
        if (Files.exists(stateFile())) {
            try (InputStream in = Files.newInputStream(stateFile())) {
                state.load(in);
            }
        }
        if (!needs.equals(state.get(NEEDS)) || !isConfigured() || wouldLoseAnEdit()) {
            state.clear();
            FileTrees.delete(base);
        }
        state.put(NEEDS, needs);
    }

    /** Whether the source has been prepared and configured by an earlier run. */
    boolean isConfigured() {
        return state.containsKey(CONFIGURED);
    }

    void markConfigured() throws IOException {
        state.put(CONFIGURED, "");
        save();
    }

    /** Makes {@code source} like the folder, leaving alone what builds have added. Returns how many files it touched. */
    int update(Path source) throws IOException {
        List<String> changed = changed();
        Files.createDirectories(source);
        for (String name : changed) {
            Path copy = source.resolve(RawPaths.of(name));
            FileTrees.delete(copy);
            state.remove(ORIGINAL + name);
            state.remove(COPY + name);
            if (folder.stamps().containsKey(name)) {
                Files.copy(
                        folder.path().resolve(RawPaths.of(name)),
                        copy,
                        NOFOLLOW_LINKS,
                        StandardCopyOption.COPY_ATTRIBUTES);
                // At first, the files' own times keep make from running autoconf. Later, an old file may come back.
                if (isConfigured() && Files.isRegularFile(copy, NOFOLLOW_LINKS)) {
                    Files.setLastModifiedTime(copy, FileTime.from(Instant.now()));
                }
                state.put(ORIGINAL + name, folder.stamps().get(name));
                state.put(COPY + name, WorkingFolder.stamp(copy));
            }
        }
        state.put(SOURCE, source.toString());
        save();
        return changed.size();
    }

    /** Each folder comes before what it holds. */
    private List<String> changed() {
        Stream<String> known = state.stringPropertyNames().stream()
                .filter(key -> key.startsWith(ORIGINAL))
                .map(key -> key.substring(ORIGINAL.length()));
        return Stream.concat(known, folder.stamps().keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(folder.stamps().get(name), state.get(ORIGINAL + name)))
                .sorted()
                .toList();
    }

    /** Whether a changed file is one that the descriptor's steps have changed too. */
    private boolean wouldLoseAnEdit() throws IOException {
        for (String name : changed()) {
            if (state.containsKey(COPY + name)
                    && !WorkingFolder.stamp(Path.of(state.getProperty(SOURCE)).resolve(RawPaths.of(name)))
                            .equals(state.get(COPY + name))) {
                return true;
            }
        }
        return false;
    }

    private void save() throws IOException {
        AtomicFiles.write(stateFile(), file -> {
            try (OutputStream out = Files.newOutputStream(file)) {
                state.store(out, null);
            }
        });
    }

    private Path stateFile() {
        return base.resolve("state.properties");
    }
}
