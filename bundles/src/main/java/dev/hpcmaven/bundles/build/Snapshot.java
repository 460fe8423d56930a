package dev.hpcmaven.bundles.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The state of every file in a folder, cheap enough to take after each build. */
record Snapshot(Optional<Path> folder, Map<Path, Map<String, Object>> states) {
    static final Snapshot NOTHING = new Snapshot(Optional.empty(), Map.of());

    static Snapshot of(Path folder) throws IOException {
        Map<Path, Map<String, Object>> states = new HashMap<>();
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.toList()) {
                    // No program can set the change time. A folder's says nothing that its entries do not.
                    String attributes =
                            Files.isDirectory(file, NOFOLLOW_LINKS) ? "unix:mode" : "unix:mode,size,ino,ctime";
                    states.put(folder.relativize(file), Files.readAttributes(file, attributes, NOFOLLOW_LINKS));
                }
            }
        }
        return new Snapshot(Optional.of(folder), states);
    }

    /** The files that were added, changed or removed since. */
    List<Path> changes() throws IOException {
        Snapshot now = folder.isEmpty() ? this : of(folder.get());
        return Stream.concat(states.keySet().stream(), now.states.keySet().stream())
                .filter(file -> !Objects.equals(states.get(file), now.states.get(file)))
                .distinct()
                .sorted()
                .toList();
    }
}
