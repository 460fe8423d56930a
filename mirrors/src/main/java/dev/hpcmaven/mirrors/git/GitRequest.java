package dev.hpcmaven.mirrors.git;

import java.util.List;
import java.util.Locale;

/** What a descriptor asks of a git repository. The URL is anything that {@code git clone} takes. */
public record GitRequest(String url, Ref ref, Submodules submodules) {
    /** How a commit is named. */
    public enum Kind {
        BRANCH,
        TAG,
        COMMIT
    }

    /** A branch or tag by its short name, or a commit by its id or at least 7 digits of it. */
    public record Ref(Kind kind, String name) {
        @Override
        public String toString() {
            return kind.name().toLowerCase(Locale.ROOT) + " " + name;
        }
    }

    /**
     * Every submodule, or those at or under the given paths. A path counts from the top and may name a nested
     * submodule, which brings the submodules that hold it.
     */
    public record Submodules(boolean all, List<String> paths) {
        public static final Submodules NONE = new Submodules(false, List.of());
        public static final Submodules ALL = new Submodules(true, List.of());

        public Submodules {
            paths = List.copyOf(paths);
        }
    }

    @Override
    public String toString() {
        return ref + " of " + new GitUrl(url);
    }
}
