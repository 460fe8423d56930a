package dev.hpcmaven.mirrors.git;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.mirrors.download.TransferException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Decides which submodules go into an archive, and where they come from. Serves one walk of a tree. */
sealed interface SubmoduleChoice {
    /** Empty leaves the submodule out. */
    Optional<GitUrl> urlOf(Gitlink link) throws IOException;

    /** Fails if something that was asked for has not come up in the walk. */
    void checkAllSeen() throws TransferException;

    /** What a descriptor asks for, at the URLs in {@code .gitmodules}. */
    final class Requested implements SubmoduleChoice {
        private final boolean all;
        private final List<String> wanted;
        private final Consumer<String> warnings;
        private final List<String> seen = new ArrayList<>();

        Requested(GitRequest.Submodules submodules, Consumer<String> warnings) {
            List<String> paths =
                    submodules.paths().stream().map(Requested::normalize).toList();
            this.all = submodules.all() || paths.contains("");
            this.wanted = paths.stream().filter(path -> !path.isEmpty()).toList();
            this.warnings = warnings;
        }

        @Override
        public Optional<GitUrl> urlOf(Gitlink link) throws IOException {
            seen.add(link.path());
            boolean named = wanted.stream().anyMatch(path -> within(path, link.path()));
            if (!named && !all && wanted.stream().noneMatch(path -> within(link.path(), path))) {
                return Optional.empty();
            }
            Optional<Gitlink.Declaration> declaration = link.declaration();
            if (declaration.isEmpty()) {
                String problem = "submodule " + link.path() + " has no URL in .gitmodules";
                if (named) {
                    throw TransferException.permanent(problem);
                }
                warnings.accept(problem + ", so its folder stays empty");
            }
            return declaration.filter(entry -> named || !entry.optional()).map(Gitlink.Declaration::url);
        }

        @Override
        public void checkAllSeen() throws TransferException {
            for (String path : wanted) {
                if (seen.stream().noneMatch(link -> within(link, path))) {
                    throw TransferException.permanent("it has no submodule at " + path + "; it has "
                            + (seen.isEmpty() ? "none" : String.join(", ", seen)));
                }
            }
        }

        private static boolean within(String path, String folder) {
            return (path + "/").startsWith(folder + "/");
        }

        private static String normalize(String path) {
            return Arrays.stream(path.split("/"))
                    .filter(part -> !part.isEmpty() && !part.equals("."))
                    .collect(joining("/"));
        }
    }

    /** What a lock holds, at the URLs in the lock. */
    final class Pinned implements SubmoduleChoice {
        private final SortedMap<String, GitTree.Submodule> unseen = new TreeMap<>();

        Pinned(GitTree tree) {
            tree.submodules().forEach(submodule -> unseen.put(submodule.path(), submodule));
        }

        @Override
        public Optional<GitUrl> urlOf(Gitlink link) throws TransferException {
            GitTree.Submodule pinned = unseen.remove(link.path());
            if (pinned != null && !pinned.commit().equalsIgnoreCase(link.commit())) {
                throw TransferException.permanent("the lock has submodule " + link.path() + " at " + pinned.commit()
                        + ", but the pinned tree has it at " + link.commit());
            }
            return Optional.ofNullable(pinned).map(submodule -> new GitUrl(submodule.url()));
        }

        @Override
        public void checkAllSeen() throws TransferException {
            if (!unseen.isEmpty()) {
                throw TransferException.permanent(
                        "the lock has submodule " + unseen.firstKey() + ", but the pinned tree has not");
            }
        }
    }
}
