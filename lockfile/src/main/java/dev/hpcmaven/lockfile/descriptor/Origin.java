package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.internal.Checksum;
import java.util.List;

/** Where a source or a patch comes from, as the descriptor says it. */
public sealed interface Origin {
    /**
     * A file to download from the first URL that gives it. Without a digest, {@code hpc:lock} pins one.
     *
     * @param saveAs if one applies, the file gets that name and is not unpacked
     * @param checksum a digest of another kind, which the file must have before it is pinned
     */
    record Download(
            List<Conditional<Template>> urls,
            List<Conditional<String>> sha256,
            List<Conditional<Template>> saveAs,
            List<Conditional<Checksum>> checksum)
            implements Origin {
        public Download(List<Conditional<Template>> urls, List<Conditional<String>> sha256) {
            this(urls, sha256, List.of());
        }

        public Download(
                List<Conditional<Template>> urls,
                List<Conditional<String>> sha256,
                List<Conditional<Template>> saveAs) {
            this(urls, sha256, saveAs, List.of());
        }
    }

    /** A revision of a git repository. */
    record Git(Template url, GitRef ref) implements Origin {}

    /** A file beside the descriptor. */
    record Beside(String file, Location at) implements Origin {}
}
