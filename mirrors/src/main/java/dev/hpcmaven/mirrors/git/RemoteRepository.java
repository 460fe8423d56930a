package dev.hpcmaven.mirrors.git;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.mirrors.Listener;
import dev.hpcmaven.mirrors.download.Retries;
import dev.hpcmaven.mirrors.download.TransferException;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectIdRef;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.URIish;
import org.jspecify.annotations.Nullable;

/** A repository on a server. As little of it as the server allows is fetched into a folder that closing removes. */
final class RemoteRepository implements GitRepository {
    private static final List<RefSpec> BRANCHES_AND_TAGS =
            List.of(new RefSpec("refs/heads/*:refs/heads/*"), new RefSpec("refs/tags/*:refs/tags/*"));

    private final String label;
    private final GitUrl url;
    private final IOSupplier<Channel> channels;
    private final Path folder;
    private final Retries retries;
    private final Listener listener;
    private @Nullable Repository objects;
    private @Nullable Map<String, Ref> refs;

    RemoteRepository(
            String label, GitUrl url, IOSupplier<Channel> channels, Path folder, Retries retries, Listener listener) {
        this.label = label;
        this.url = url;
        this.channels = channels;
        this.folder = folder;
        this.retries = retries;
        this.listener = listener;
    }

    @Override
    public Map<String, Ref> refs() throws IOException {
        if (refs == null) {
            refs = converse(false, FetchConnection::getRefsMap);
        }
        return refs;
    }

    @Override
    public Repository objectsFor(AbbreviatedObjectId wanted) throws IOException {
        if (wanted.isComplete() && has(wanted.toObjectId())) {
            return requireNonNull(objects);
        }
        List<Ref> tips = refs().values().stream()
                .filter(ref -> ref.getObjectId() != null)
                .toList();
        listener.progress(label + ": fetching " + wanted.name() + " from " + url);
        if (wanted.isComplete()) {
            // Every server gives out what it advertises, which for an annotated tag is the tag and not its commit.
            ObjectId id = wanted.toObjectId();
            Optional<Ref> tip = tips.stream()
                    .filter(ref -> id.equals(ref.getObjectId()) || id.equals(ref.getPeeledObjectId()))
                    .findFirst();
            if (fetchAlone(tip.orElse(new ObjectIdRef.Unpeeled(Ref.Storage.NETWORK, id.name(), id))) && has(id)) {
                return requireNonNull(objects);
            }
            tips = tip.map(List::of).orElse(tips);
        }
        listener.progress(label + ": that takes the whole history of " + url);
        fetch(false, tips);
        return requireNonNull(objects);
    }

    @Override
    public void close() throws IOException {
        if (objects != null) {
            objects.close();
            objects = null;
        }
        FileTrees.delete(folder);
    }

    private boolean has(ObjectId id) throws IOException {
        return objects != null && objects.getObjectDatabase().has(id);
    }

    /** Servers refuse a shallow fetch, or a commit by its id, in too many ways to tell a refusal from a fault. */
    private boolean fetchAlone(Ref commit) throws IOException {
        try {
            fetch(true, List.of(commit));
            return true;
        } catch (TransferException refused) {
            return false;
        }
    }

    private void fetch(boolean shallow, List<Ref> wants) throws IOException {
        converse(shallow, connection -> {
            connection.fetch(new FetchProgress(label, listener), wants, Set.of());
            return wants;
        });
        Retries.stopIfInterrupted();
    }

    /** Each try starts from an empty repository, since a broken fetch leaves claims about objects that never came. */
    private <T> T converse(boolean shallow, IOFunction<FetchConnection, T> conversation) throws IOException {
        return retries.run(label, () -> {
            close();
            objects = new FileRepositoryBuilder()
                    .setGitDir(folder.toFile())
                    .setBare()
                    .build();
            objects.create(true);
            if (!shallow && url.protocol() == GitUrl.Protocol.GIT) {
                // Under protocol 2 the daemon of a SHA-256 repository hangs up without a word. The old one shows its
                // ids.
                objects.getConfig().setInt("protocol", null, "version", 0);
            }
            try (Channel channel = channels.get()) {
                try (Transport transport = Transport.open(objects, new URIish(url.toString()))) {
                    channel.attachTo(transport);
                    if (shallow) {
                        transport.setDepth(1);
                    }
                    try (FetchConnection connection = transport.openFetch(BRANCHES_AND_TAGS, Constants.HEAD)) {
                        return conversation.apply(connection);
                    }
                } catch (IOException | URISyntaxException | RuntimeException e) {
                    // JGit lets unchecked exceptions out for a malformed answer, and for an ssh that is slow to exit.
                    throw channel.failure()
                            .orElseGet(() -> GitFailures.explain(Objects.toString(e.getMessage(), e.toString())));
                }
            }
        });
    }
}
