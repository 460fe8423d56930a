package dev.hpcmaven.bundles.publish;

import dev.hpcmaven.bundles.archive.BundleIdentity;
import dev.hpcmaven.bundles.manifest.Manifest;
import dev.hpcmaven.bundles.manifest.Manifests;
import dev.hpcmaven.bundles.repository.Coordinates;
import dev.hpcmaven.bundles.repository.Repositories;
import dev.hpcmaven.bundles.repository.Repository;
import dev.hpcmaven.bundles.repository.Signed;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.mirrors.Listener;
import java.io.IOException;
import java.util.Optional;

/** Copies a published stack to another repository: its bundles, their provenance, and last its manifest. */
record StackCopier(Repositories from, Uploads to, Listener listener) {
    void copy(Manifests.Trusted manifest) throws IOException {
        Lock lock = manifest.content().parseLock();
        for (Manifest.Bundle bundle : manifest.content().bundles()) {
            Node node = lock.node(bundle.node());
            Coordinates at = Coordinates.ofBundle(
                    node.group().orElse(manifest.content().id().group()),
                    new BundleIdentity(
                            node.name(),
                            node.spec().versions().exact().orElseThrow().toString(),
                            bundle.id()));
            copy(at, bundle.sha256());
            copy(at.provenance(), bundle.provenanceSha256());
        }
        copy(manifest.at(), manifest.sha256());
        to.list(manifest.at());
        listener.progress("The mirror has " + manifest.at() + " with its bundles");
    }

    /** The digest is empty for a file that was not published. */
    private void copy(Coordinates at, String sha256) throws IOException {
        if (sha256.isEmpty()
                || intact(to.repository(), at, sha256)
                        .flatMap(Signed::signature)
                        .isPresent()) {
            return;
        }
        for (Repository repository : from.all()) {
            Optional<Signed> file = intact(repository, at, sha256);
            if (file.isPresent()) {
                if (!to.place(file.get()).sha256().equals(sha256)) {
                    throw new StackException(
                            to.repository().name() + " holds a damaged " + at + ". Remove it, and run this again.");
                }
                return;
            }
        }
        throw new StackException("No repository has " + at + " with the digest that its manifest lists. Name the one of"
                + " the extended stack with -Dhpc.repository=URL.");
    }

    private static Optional<Signed> intact(Repository repository, Coordinates at, String sha256) throws IOException {
        Optional<Signed> file = Signed.get(repository, at);
        return file.isPresent() && file.get().sha256().equals(sha256) ? file : Optional.empty();
    }
}
