package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.plan.Plan;
import dev.hpcmaven.bundles.sources.LockedSources;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Addresses;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.lockfile.lock.Pin;
import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.archive.SourceArchive;
import dev.hpcmaven.mirrors.patch.Patches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;

/** Puts a build's source in place: the pinned one, or a developer's. */
record SourceTree(WorkRoot root, Plan plan, LockedSources sources, BuildLog log, Consumer<String> progress) {
    void unpack() throws IOException {
        if (plan.source().isPresent()) {
            progress.accept("fetch");
            Path archive = fetch(Node.Role.SOURCE, plan.source().get());
            progress.accept("unpack");
            named(plan.source().get(), () -> SourceArchive.unpack(archive, folder()));
        }
        Files.createDirectories(folder());
        for (Descriptor.ExtraSource extra : plan.extraSources()) {
            add(extra);
        }
        for (Descriptor.Patch patch : plan.patches()) {
            String name = pin(Node.Role.PATCH, patch.origin()).name();
            progress.accept("patch " + name);
            Path file = fetch(Node.Role.PATCH, patch.origin());
            Path folder = folder().resolve(patch.directory());
            if (!Files.isDirectory(folder) || !folder.toRealPath().startsWith(folder().toRealPath())) {
                throw new StackException(
                        plan.instance() + " (" + plan.instance().descriptor().at() + "): the source has no folder "
                                + patch.directory() + " for the patch " + name + ".");
            }
            named(patch.origin(), () -> log.append(String.join("\n", Patches.apply(file, folder, patch.strip()))));
        }
    }

    /** The folder is taken as it is, so that a patch can be worked on: none is applied. */
    void update(WorkingCopy copy) throws IOException {
        progress.accept("copied " + copy.update(folder()) + " changes from the working folder");
        for (Descriptor.ExtraSource extra : plan.extraSources()) {
            if (!copy.isConfigured() && !Files.exists(folder().resolve(extra.path()))) {
                add(extra);
            }
        }
        plan.patches()
                .forEach(patch -> progress.accept("the working folder does not get the patch "
                        + pin(Node.Role.PATCH, patch.origin()).name()));
    }

    private void add(Descriptor.ExtraSource extra) throws IOException {
        Path archive = fetch(Node.Role.EXTRA, extra.origin());
        named(
                extra.origin(),
                () -> SourceArchive.unpack(
                        archive, new Edits(folder(), List.of(folder())).own(folder().resolve(extra.path()))));
    }

    private Path folder() {
        return Path.of(root.ofBuild(plan.instance(), "source"));
    }

    private Pin pin(Node.Role role, Origin origin) {
        return root.layout().graph().selection().pin(plan.instance(), role, origin);
    }

    private Path fetch(Node.Role role, Origin origin) throws IOException {
        return sources.fetch(plan.instance(), pin(role, origin));
    }

    /** Archives and patches come from the cache, under names that mean nothing to the user. */
    private void named(Origin origin, IORunnable work) throws IOException {
        Instance instance = plan.instance();
        try {
            work.run();
        } catch (SourceException e) {
            throw new StackException(
                    instance + " (" + instance.descriptor().at() + "), " + new Addresses(instance).name(origin) + ": "
                            + String.valueOf(e.getMessage()).replace(root.root(), "..."));
        }
    }
}
