package dev.hpcmaven.mirrors.git;

import dev.hpcmaven.mirrors.download.TransferException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

/** A repository to read one commit from. Not thread-safe. Its faults are {@link TransferException}s. */
sealed interface GitRepository extends Closeable permits LocalRepository, RemoteRepository {
    /** The branches, the tags and HEAD, by full name. Tags are peeled. */
    Map<String, Ref> refs() throws IOException;

    /** Objects that include the wanted one and its tree if this repository has them. Valid until it is closed. */
    Repository objectsFor(AbbreviatedObjectId wanted) throws IOException;

    /** The commit that a branch or tag names now, without fetching it; for a commit, that commit. */
    default ObjectId resolve(GitRequest.Ref wanted) throws IOException {
        String name = wanted.name();
        if (wanted.kind() == GitRequest.Kind.COMMIT) {
            return commit(name);
        }
        boolean tag = wanted.kind() == GitRequest.Kind.TAG;
        String prefix = tag ? Constants.R_TAGS : Constants.R_HEADS;
        Ref ref = refs().get(name.startsWith(prefix) || (!tag && name.equals(Constants.HEAD)) ? name : prefix + name);
        if (ref != null && ref.getObjectId() != null) {
            return Objects.requireNonNullElse(ref.getPeeledObjectId(), ref.getObjectId());
        }
        if (refs().containsKey((tag ? Constants.R_HEADS : Constants.R_TAGS) + name)) {
            throw TransferException.permanent(
                    "it has no " + wanted + ", but it has a " + (tag ? "branch" : "tag") + " of that name");
        }
        List<String> nearest = refs().keySet().stream()
                .filter(each -> each.startsWith(prefix))
                .map(each -> each.substring(prefix.length()))
                .sorted(Comparator.comparing((String each) -> !each.contains(name))
                        .thenComparing(Comparator.reverseOrder()))
                .limit(8)
                .toList();
        throw TransferException.permanent("it has no " + wanted
                + (nearest.isEmpty() ? "" : "; among those it has are " + String.join(", ", nearest)));
    }

    /** The commit with this full or abbreviated id. The id of an annotated tag stands for its commit. */
    default RevCommit commit(String id) throws IOException {
        if (id.matches("\\p{XDigit}{64}")) {
            throw GitFailures.sha256Repository();
        }
        if (!id.matches("\\p{XDigit}{7,40}")) {
            throw TransferException.permanent("expected a commit id of 7 to 40 hex digits, found '" + id + "'");
        }
        AbbreviatedObjectId wanted = AbbreviatedObjectId.fromString(id);
        try (RevWalk walk = new RevWalk(objectsFor(wanted))) {
            ObjectReader reader = walk.getObjectReader();
            Set<RevCommit> commits = new HashSet<>();
            for (ObjectId candidate : reader.resolve(wanted)) {
                if (reader.has(candidate) && walk.peel(walk.parseAny(candidate)) instanceof RevCommit commit) {
                    commits.add(commit);
                }
            }
            if (commits.size() != 1) {
                throw TransferException.permanent(
                        commits.isEmpty()
                                ? "it has no commit " + id + "; it was never pushed there, or history was rewritten"
                                : "several commits start with " + id + "; give the full id");
            }
            return commits.iterator().next();
        }
    }
}
