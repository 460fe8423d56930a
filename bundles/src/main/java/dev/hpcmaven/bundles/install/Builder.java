package dev.hpcmaven.bundles.install;

import dev.hpcmaven.bundles.Json;
import dev.hpcmaven.bundles.Once;
import dev.hpcmaven.bundles.Options;
import dev.hpcmaven.bundles.archive.Packed;
import dev.hpcmaven.bundles.attestation.Provenance;
import dev.hpcmaven.bundles.attestation.SystemPackages;
import dev.hpcmaven.bundles.build.BuildHost;
import dev.hpcmaven.bundles.build.NativeBuild;
import dev.hpcmaven.bundles.build.WorkRoot;
import dev.hpcmaven.bundles.build.WorkingCopy;
import dev.hpcmaven.bundles.process.internal.WorkMark;
import dev.hpcmaven.bundles.repository.BundleStore;
import dev.hpcmaven.bundles.repository.Coordinates;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.bundles.repository.Signed;
import dev.hpcmaven.bundles.signing.SigningKey;
import dev.hpcmaven.bundles.slurm.JobException;
import dev.hpcmaven.bundles.sources.LockedSources;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.internal.BuildIds;
import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.mirrors.Listener;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;

/** Builds, signs and keeps the bundles of one run, all under one work root. Safe for use by several threads. */
final class Builder implements Closeable {
    private static final int PARALLEL_DOWNLOADS = 3;
    private static final int TRIES = 3;

    private final Options options;
    private final Listener listener;
    private final LockedSources sources;
    private final BuildGraph graph;
    private final BundleStore store;
    private final BuildHost host;
    private final IOFunction<Optional<Path>, WorkRoot> newRoot;
    /** The first is in use. The others may still be written to by a job that was lost. */
    private final Deque<WorkRoot> roots = new ConcurrentLinkedDeque<>();

    private final Scratch scratch;
    private final BuildIds ids;
    private final SigningKey key;
    private final ExecutorService background = Executors.newFixedThreadPool(PARALLEL_DOWNLOADS, work -> {
        Thread thread = new Thread(work, "hpc-fetch-ahead");
        thread.setDaemon(true);
        return thread;
    });
    private final Future<SystemPackages> system;

    /** @param newRoot makes a work root on {@code host}: a temporary one, or a lasting one in the given folder */
    Builder(
            Options options,
            Listener listener,
            BuildGraph graph,
            BundleStore store,
            LockedSources sources,
            SigningKey key,
            BuildHost host,
            IOFunction<Optional<Path>, WorkRoot> newRoot)
            throws IOException {
        this.options = options;
        this.listener = listener;
        this.graph = graph;
        this.store = store;
        this.sources = sources;
        this.key = key;
        this.host = host;
        this.newRoot = newRoot;
        this.ids = new BuildIds(graph);
        roots.push(newRoot.apply(Optional.empty()));
        this.scratch = new Scratch(options.work());
        this.system = background.submit(() -> SystemPackages.of(graph));
    }

    /** Starts to download these packages' sources. A failure is left for the package's own build to report. */
    void fetchAhead(List<Instance> instances) {
        for (Instance instance : instances) {
            for (Node.Input input : graph.selection().node(instance).inputs()) {
                if (input.role() != Node.Role.PATCH
                        && graph.workingFolder(instance).isEmpty()) {
                    background.submit(() -> sources.fetch(instance, input.pin()));
                }
            }
        }
    }

    /** Returns the new bundle's path in the local repository. That of a developer's build is unsigned, and goes with the run. */
    Path build(Instance instance, Consumer<String> progress) throws IOException {
        if (!graph.isDeveloped(instance) && !graph.id(instance).equals(ids.of(instance, BuildGraph.RULES))) {
            listener.warn(
                    instance
                            + " belongs to a stack that was published under earlier build rules, and no repository has its bundle. It is built under today's rules, so its bytes may differ from the publisher's.");
        }
        Coordinates at = store.coordinates(instance);
        Path folder = scratch.newFolder();
        Path file = folder.resolve(at.fileName());

        Instant started = Instant.now();
        Packed packed = pack(instance, file, progress);
        if (graph.isDeveloped(instance)) {
            return file;
        }
        Provenance.Builder builder = new Provenance.Builder(
                options.pluginVersion(), BuildGraph.RULES, graph.libc(instance), Once.await(system));
        Path provenance = Json.write(
                folder.resolve(at.provenance().fileName()),
                Provenance.of(graph, instance, packed.sha256(), builder)
                        .toJson(at.fileName(), packed.tarSha256(), started, Instant.now(), instance.isTaken()));
        Path kept = store.keep(
                instance,
                Signed.sign(at, file, key),
                Signed.sign(at.provenance(), provenance, key).files());
        FileTrees.delete(folder);
        return kept;
    }

    private Packed pack(Instance instance, Path file, Consumer<String> progress) throws IOException {
        Path logs = options.output().resolve("logs");
        if (graph.workingFolder(instance).isPresent()) {
            Path base = options.work().toRealPath().resolve("develop-" + Fingerprint.abbreviate(graph.id(instance)));
            if (!FileTrees.isFree(base) && WorkMark.of(base).isEmpty()) {
                throw new StackException(
                        base + " is needed for the build of " + instance
                                + ", but the plugin did not make it. Move it away, or choose another work folder with -Dhpc.work=DIR.");
            }
            WorkMark.leftBehind(base);
            WorkingCopy copy = new WorkingCopy(base, graph, instance);
            return new NativeBuild(newRoot.apply(Optional.of(base)), instance, sources, logs, progress)
                    .run(file, Optional.of(copy));
        }
        for (int attempt = 1; ; attempt++) {
            try {
                return new NativeBuild(roots.getFirst(), instance, sources, logs, progress).run(file);
            } catch (JobException e) {
                if (!e.isLost() || attempt == TRIES) {
                    throw e;
                }
                listener.warn(e.getMessage() + "\nTrying again (" + (attempt + 1) + " of " + TRIES + ").");
                roots.push(newRoot.apply(Optional.empty()));
            }
        }
    }

    @Override
    public void close() throws IOException {
        background.shutdownNow();
        try (scratch;
                host) {
            IOUtils.close(roots.toArray(Closeable[]::new));
        }
    }
}
