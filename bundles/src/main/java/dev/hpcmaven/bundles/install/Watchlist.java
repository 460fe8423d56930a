package dev.hpcmaven.bundles.install;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;

/**
 * Files whose state decided something, so that a later run can tell by a glance that it still holds. A glance is at size,
 * inode and change time, which no program can set.
 *
 * @param packageFolders folders of which every descriptor counts, and any new one
 */
record Watchlist(List<Path> files, List<Path> packageFolders) {
    /** Coarser than the clock of any file system that has change times. */
    private static final Duration TICK = Duration.ofMillis(100);

    static Watchlist read(Properties from, String name) {
        return new Watchlist(paths(from, name + ".files"), paths(from, name + ".folders"));
    }

    private static List<Path> paths(Properties from, String key) {
        return Arrays.stream(StringUtils.split(from.getProperty(key, ""), '\0'))
                .map(RawPaths::of)
                .toList();
    }

    void write(Properties to, String name) {
        to.put(name + ".files", files.stream().map(RawPaths::name).collect(joining("\0")));
        to.put(name + ".folders", packageFolders.stream().map(RawPaths::name).collect(joining("\0")));
    }

    /** A digest of their state; empty if one changed after {@code read}, so that a run may have seen it otherwise. */
    Optional<String> state(Instant read) throws IOException {
        List<Path> all = new ArrayList<>(files);
        for (Path folder : packageFolders) {
            if (Files.isDirectory(folder)) {
                FileTrees.children(folder).forEach(child -> all.add(child.resolve("package.toml")));
            }
        }
        StringBuilder state = new StringBuilder();
        for (Path file : all) {
            state.append(file).append('\0');
            if (Files.exists(file)) {
                Map<String, Object> facts = Files.readAttributes(file, "unix:size,ino,ctime");
                Instant changed = ((FileTime) requireNonNull(facts.get("ctime"))).toInstant();
                if (changed.isAfter(read.minus(TICK))) {
                    return Optional.empty();
                }
                state.append(facts.get("size"))
                        .append(' ')
                        .append(facts.get("ino"))
                        .append(' ')
                        .append(changed.getEpochSecond())
                        .append('.')
                        .append(changed.getNano());
            }
        }
        return Optional.of(new Fingerprint().add("state", state.toString()).finish());
    }
}
