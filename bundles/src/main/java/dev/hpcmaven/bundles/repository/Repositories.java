package dev.hpcmaven.bundles.repository;

import java.util.List;
import java.util.stream.Stream;

/** Where bundles are looked for: the local repository, and then the remote ones in order. */
public record Repositories(Repository local, List<Repository> remotes) {
    public List<Repository> all() {
        return Stream.concat(Stream.of(local), remotes.stream()).toList();
    }
}
