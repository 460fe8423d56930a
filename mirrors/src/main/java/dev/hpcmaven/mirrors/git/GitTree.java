package dev.hpcmaven.mirrors.git;

import java.util.Comparator;
import java.util.List;

/** A commit and every included submodule at any depth, sorted by path. Holds no credentials. */
public record GitTree(String url, String commit, List<Submodule> submodules) {
    /** The path counts from the top of the tree, and the URL is never relative. */
    public record Submodule(String path, String url, String commit) {}

    public GitTree {
        submodules = submodules.stream()
                .sorted(Comparator.comparing(Submodule::path))
                .toList();
    }
}
