package dev.hpcmaven.bundles.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.WorkingFolder;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/**
 * A lasting build of a developer's folder. The folder itself is only read: its changes are copied into the build's
 * source, and make does the rest. After a change that make cannot see, the build starts afresh.
 */
public final class WorkingCopy {
    private static final String NEEDS = "/needs";
    private static final String CONFIGURED = "/configured";
    private static final String SOURCE = "/source";
    /** Before a file's raw name. */
    private static final String ORIGINAL = "original:";

    private static final String COPY = "copy:";
    private static final String OWNER_MARK = ".hpc-owner";
    /** The time of a copied program or library. Make builds it again if it has a rule for it, and else uses it. */
    private static final Instant BEFORE_ANY_SOURCE = Instant.ofEpochSecond(1);

    private final WorkingFolder folder;
    private final Map<String, String> stamps = new HashMap<>();
    private final List<String> leftOut = new ArrayList<>();
    private final CopyState stateFile;
    private final Properties state;

    /** Clears {@code base}, which holds the build's work root, if the last build in it is of no use. */
    public WorkingCopy(Path base, BuildGraph graph, Instance instance) throws IOException {
        this.folder = graph.workingFolder(instance).orElseThrow();
        this.stateFile = new CopyState(base.resolve("state.properties"));
        this.state = stateFile.read();
        boolean compiles = instance.descriptor().build().system() != Build.Tool.UNPACK && !instance.isTaken();
        for (Map.Entry<String, String> entry : folder.stamps().entrySet()) {
            if (compiles && CompiledFiles.isObject(original(entry.getKey()))) {
                leftOut.add(RawPaths.toText(entry.getKey()));
            } else {
                stamps.put(entry.getKey(), entry.getValue());
            }
        }
        String needs = instance.needs().stream().map(graph::id).collect(joining(" "));
        if (!needs.equals(state.get(NEEDS)) || !isConfigured() || !canBeUpdated(base)) {
            clear(base);
        }
        state.put(NEEDS, needs);
    }

    /** Whether the source has been prepared and configured by an earlier run. */
    boolean isConfigured() {
        return state.containsKey(CONFIGURED);
    }

    void markConfigured() throws IOException {
        state.put(CONFIGURED, "");
        stateFile.write(state);
    }

    /** The folder's own object files. They are never copied, since nothing says what they were compiled from. */
    List<String> leftOut() {
        return leftOut;
    }

    /** Makes {@code source} like the folder, leaving alone what builds have added. Returns how many files it touched. */
    int update(Path source) throws IOException {
        List<String> changed = changed();
        List<String> files = new ArrayList<>();
        Files.createDirectories(source);
        for (String name : changed) {
            Path copy = source.resolve(RawPaths.of(name));
            state.remove(ORIGINAL + name);
            state.remove(COPY + name);
            replace(name, copy);
            if (Files.isRegularFile(copy, NOFOLLOW_LINKS)) {
                files.add(name);
            }
        }
        setTimes(files, source);
        for (String name : changed) {
            if (stamps.containsKey(name)) {
                state.put(ORIGINAL + name, stamps.get(name));
                state.put(COPY + name, WorkingFolder.stamp(source.resolve(RawPaths.of(name))));
            }
        }
        state.put(SOURCE, source.toString());
        stateFile.write(state);
        return changed.size();
    }

    private void replace(String name, Path copy) {
        Optional<Path> link = folder.link(name);
        try {
            if (!stamps.containsKey(name)) {
                Files.deleteIfExists(copy);
            } else if (link.isPresent()) {
                Files.deleteIfExists(copy);
                Files.createSymbolicLink(copy, link.get());
            } else if (Files.isDirectory(original(name))) {
                Files.createDirectories(copy);
            } else {
                Files.copy(
                        original(name), copy, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
            }
        } catch (IOException e) {
            throw new StackException("-Dhpc.develop: cannot copy " + original(name) + " to " + copy + " (" + e
                    + "). Check that it can be read, and that hpc.work has free space.");
        }
    }

    /**
     * At first, the files' own times keep make from running autoconf. Later, an old file may come back, so each change
     * is dated now. They keep the order in which they happened: a generated file must stay older than a later edit.
     */
    private void setTimes(List<String> files, Path source) throws IOException {
        Map<String, FileTime> changeTimes = new HashMap<>();
        for (String name : files) {
            changeTimes.put(name, (FileTime) Files.getAttribute(original(name), "unix:ctime"));
        }
        Instant next = Instant.now();
        for (String name :
                files.stream().sorted(Comparator.comparing(changeTimes::get)).toList()) {
            Path copy = source.resolve(RawPaths.of(name));
            Instant own = ObjectUtils.max(modified(copy), BEFORE_ANY_SOURCE.plusSeconds(1));
            next = next.plus(1, ChronoUnit.MICROS);
            Instant time = isConfigured() ? next : ObjectUtils.min(own, next);
            Files.setLastModifiedTime(copy, FileTime.from(CompiledFiles.isLinked(copy) ? BEFORE_ANY_SOURCE : time));
        }
    }

    /** Each folder comes before what it holds. */
    private List<String> changed() {
        Stream<String> known = state.stringPropertyNames().stream()
                .filter(key -> key.startsWith(ORIGINAL))
                .map(key -> key.substring(ORIGINAL.length()));
        return Stream.concat(known, stamps.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(stamps.get(name), state.get(ORIGINAL + name)))
                .sorted()
                .toList();
    }

    private boolean canBeUpdated(Path base) throws IOException {
        Path source = Path.of(state.getProperty(SOURCE, ""));
        if (!source.startsWith(base) || !Files.isDirectory(source)) {
            return false;
        }
        for (String name : changed()) {
            if (!makeWillFollow(name, source.resolve(RawPaths.of(name)))) {
                return false;
            }
        }
        return true;
    }

    /** Whether bringing this one change into the build gives what a fresh build would. */
    private boolean makeWillFollow(String name, Path copy) throws IOException {
        boolean isPlain = folder.link(name).isEmpty() && !Files.isDirectory(original(name));
        if (isPlain && Files.isRegularFile(copy, NOFOLLOW_LINKS) && CompiledFiles.isLinked(copy)) {
            // The build makes again what it has made before. What it has not is an input, whose copy never looks new.
            return !modified(copy).equals(BEFORE_ANY_SOURCE);
        }
        if (!state.containsKey(COPY + name)) {
            // A new file must not take the place of one that the build generated, such as a Makefile.
            return !Files.exists(copy, NOFOLLOW_LINKS)
                    || WorkingFolder.stamp(copy).equals(stamps.get(name));
        }
        // Make sees neither a deletion nor a link's new target. An edit by the descriptor's steps would be lost.
        return stamps.containsKey(name)
                && isPlain
                && Files.isRegularFile(copy, NOFOLLOW_LINKS)
                && WorkingFolder.stamp(copy).equals(state.get(COPY + name));
    }

    /** The state goes first, so that a run which is killed here leaves nothing that the next would trust. */
    private void clear(Path base) throws IOException {
        state.clear();
        if (Files.isDirectory(base, NOFOLLOW_LINKS)) {
            FileTrees.delete(stateFile.file());
            for (Path child : FileTrees.children(base)) {
                if (!child.endsWith(OWNER_MARK)) {
                    FileTrees.delete(child);
                }
            }
        } else if (Files.exists(base, NOFOLLOW_LINKS)) {
            throw new StackException("-Dhpc.develop: " + base + " must be a folder for the build, but a file or link"
                    + " is in its place. Move that away, or choose another hpc.work.");
        }
    }

    private Path original(String name) {
        return folder.path().resolve(RawPaths.of(name));
    }

    private static Instant modified(Path file) throws IOException {
        return Files.getLastModifiedTime(file).toInstant();
    }
}
