package dev.hpcmaven.lockfile.lock;

import dev.hpcmaven.lockfile.descriptor.GitRef;
import java.util.List;

/** An {@link Origin} made exact. A relative {@code file:} URL or path starts in the stack's folder. */
public sealed interface Pin {
    String sha256();

    /** Tells this input from a node's others, and is what a person would call it. */
    String name();

    /** A file from any of these URLs. */
    record Download(List<String> urls, String sha256) implements Pin {
        @Override
        public String name() {
            return urls.get(0);
        }
    }

    /** A git tree. The digest is that of the archive that is made from it. */
    record Git(String url, GitRef ref, String commit, List<Submodule> submodules, String sha256) implements Pin {
        @Override
        public String name() {
            return name(url, ref);
        }

        static String name(String url, GitRef ref) {
            return url + " " + ref.kind() + " " + ref.name();
        }
    }

    /** A file beside the descriptor. */
    record Beside(String name, String sha256) implements Pin {}

    /** A submodule at any depth, by its path from the top of the tree. */
    record Submodule(String path, String url, String commit) {}
}
