package dev.hpcmaven.mirrors.git;

import dev.hpcmaven.mirrors.download.TransferException;
import java.io.IOException;
import java.util.Optional;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.BlobBasedConfig;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.treewalk.TreeWalk;

/**
 * The place of a submodule in a tree.
 *
 * @param path from the top of the whole tree
 */
record Gitlink(String path, String commit, Holder holder) {
    private static final int MAX_GITMODULES_BYTES = 4 << 20;

    /**
     * A commit that is being read.
     *
     * @param prefix where it lies in the whole tree: empty, or ending in a slash
     * @param depth how many repositories lie above it
     */
    record Holder(GitUrl url, ObjectReader objects, ObjectId tree, String prefix, int depth) {}

    /**
     * An entry of {@code .gitmodules}.
     *
     * @param optional is {@code update = none}, which a recursive clone passes over
     */
    record Declaration(GitUrl url, boolean optional) {}

    /** What the holder's {@code .gitmodules} says of this path. As in git, the last entry counts. */
    Optional<Declaration> declaration() throws IOException {
        Config modules = gitmodules();
        Optional<Declaration> found = Optional.empty();
        for (String name : modules.getSubsections("submodule")) {
            String url = modules.getString("submodule", name, "url");
            if (url != null && path.equals(holder.prefix() + modules.getString("submodule", name, "path"))) {
                boolean optional = "none".equals(modules.getString("submodule", name, "update"));
                found = Optional.of(new Declaration(holder.url().resolve(url), optional));
            }
        }
        return found;
    }

    private Config gitmodules() throws IOException {
        try (TreeWalk file = TreeWalk.forPath(holder.objects(), ".gitmodules", holder.tree())) {
            return file == null
                    ? new Config()
                    : new BlobBasedConfig(
                            null, holder.objects().open(file.getObjectId(0)).getCachedBytes(MAX_GITMODULES_BYTES));
        } catch (ConfigInvalidException e) {
            // The parser's message may quote a line, and so a password.
            throw TransferException.permanent(holder.prefix() + ".gitmodules is not in git's configuration syntax");
        }
    }
}
