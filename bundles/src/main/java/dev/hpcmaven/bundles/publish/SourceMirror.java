package dev.hpcmaven.bundles.publish;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.manifest.Manifests;
import dev.hpcmaven.bundles.repository.Coordinates;
import dev.hpcmaven.bundles.repository.Repository;
import dev.hpcmaven.bundles.repository.StackId;
import dev.hpcmaven.bundles.sources.LockedSources;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.mirrors.files.Digests;
import dev.hpcmaven.mirrors.store.Source;
import dev.hpcmaven.mirrors.store.SourceStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Copies a stack's pinned sources and patches to a mirror, passing over what is there and intact. */
public record SourceMirror(Workshop workshop, LockedStack stack) {
    private static final String ARTIFACT = "hpc-sources";
    private static final String EXTENSION = "bin";

    /** Somewhere that keeps files by their digests. */
    @FunctionalInterface
    public interface Shelf {
        /** Returns false if an intact copy was there already. */
        boolean put(SourceStore store, Source source) throws IOException;
    }

    /** What {@code -Dhpc.mirror=mvn:GROUP} stands for: the URL pattern of the sources in that Maven group. */
    public static String pattern(String group) {
        return "mvn:" + group + ":" + ARTIFACT + ":{sha256}:" + EXTENSION;
    }

    public static Shelf inFolder(Path folder) {
        return (store, source) -> store.copyTo(folder, source);
    }

    /** As artifacts, which any Maven repository takes. */
    public static Shelf inRepository(Repository repository, String group) {
        return remote(repository, sha256 -> new Coordinates(group, ARTIFACT, sha256, "", EXTENSION));
    }

    /** As {@code sha256/<hex>} under the repository's URL, like a mirror folder. */
    public static Shelf atUrl(Repository repository) {
        return remote(repository, sha256 -> Coordinates.plain("sha256", sha256));
    }

    private static Shelf remote(Repository repository, Function<String, Coordinates> address) {
        Uploads uploads = new Uploads(repository);
        return (store, source) -> {
            Coordinates at = address.apply(source.sha256());
            Optional<Path> before = uploads.get(at);
            if (before.isPresent() && isIntact(before.get(), source)) {
                return false;
            }
            Path file = store.fetch(source);
            if (before.isPresent()) {
                uploads.put(at, file);
            }
            if (!isIntact(uploads.place(at, file), source)) {
                throw new StackException(repository.name() + " holds a damaged copy of " + source.label() + " as " + at
                        + ", and does not let it be replaced. Have it removed, and run this again.");
            }
            return true;
        };
    }

    /** Removes the download, of which there may be many large ones. */
    private static boolean isIntact(Path download, Source source) throws IOException {
        String sha256 = Digests.sha256(download);
        Files.delete(download);
        return sha256.equals(source.sha256());
    }

    /** Copies the stacks that this one extends, as the lock pins them. {@code target} is asked for only if there are any. */
    public void copyExtended(Supplier<Repository> target) throws IOException {
        for (Manifests.Trusted manifest :
                new Manifests(workshop).pinned(stack.lock().parents())) {
            new StackCopier(workshop.repositories(), new Uploads(target.get()), workshop.listener()).copy(manifest);
        }
    }

    /** Copies what it can, and then throws a {@link StackException} for all that it could not. */
    public void copy(Collection<Node> nodes, Shelf shelf) throws IOException {
        // An extended stack may have been deployed with its sources.
        LockedSources sources = workshop.sources(stack.lock().parents().stream()
                .map(parent -> pattern(StackId.parse(parent.stack()).group()))
                .distinct()
                .toList());
        new SourceCopier(sources, stack.stack().catalogue(), workshop.listener()).copy(nodes, shelf);
    }
}
