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
import dev.hpcmaven.mirrors.archive.internal.LfsPointers;
import dev.hpcmaven.mirrors.archive.internal.Unpacking;
import dev.hpcmaven.mirrors.files.RawPaths;
import dev.hpcmaven.mirrors.patch.Patches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;

/** Puts a build's source in place: the pinned one, or a developer's. */
record SourceTree(WorkRoot root, Plan plan, LockedSources sources, BuildLog log, Consumer<String> progress) {
    /** Returns what to add to the message if the build then fails: a line on Git LFS files, or nothing. */
    String unpack() throws IOException {
        List<String> pointers = new ArrayList<>();
        if (plan.source().isPresent()) {
            progress.accept("fetch");
            Path archive = fetch(Node.Role.SOURCE, plan.source().get());
            progress.accept("unpack");
            place(plan.source().get(), archive, folder(), pointers);
        }
        Files.createDirectories(folder());
        for (Descriptor.ExtraSource extra : plan.extraSources()) {
            if (!add(extra, pointers)) {
                throw new StackException(plan.instance() + " ("
                        + plan.instance().descriptor().at() + "): the source has the top folder of "
                        + new Addresses(plan.instance()).name(extra.origin())
                        + " already. Give that extra source another path.");
            }
        }
        String missing = warnOf(pointers);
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
            log.append(String.join("\n", named(patch.origin(), () -> Patches.apply(file, folder, patch.strip()))));
        }
        return missing;
    }

    /** The folder is taken as it is, so that a patch can be worked on: none is applied. */
    void update(WorkingCopy copy) throws IOException {
        progress.accept("copied " + copy.update(folder()) + " changes from the working folder");
        List<String> objects = copy.leftOut();
        if (!objects.isEmpty()) {
            progress.accept("left out the working folder's own object files, such as " + objects.get(0));
        }
        for (Descriptor.ExtraSource extra : plan.extraSources()) {
            Optional<String> name = new Addresses(plan.instance()).savedName(extra.origin());
            if (!copy.isConfigured()
                    && (extra.keepsTop()
                            || !Files.exists(folder().resolve(extra.path()).resolve(name.orElse(""))))) {
                add(extra);
            }
        }
        plan.patches()
                .forEach(patch -> progress.accept("the working folder does not get the patch "
                        + pin(Node.Role.PATCH, patch.origin()).name()));
    }

    /** Names those of the Git LFS files that no extra source has supplied. */
    private String warnOf(List<String> pointers) throws IOException {
        List<String> missing = pointers.stream()
                .filter(name -> !Files.exists(folder().resolve(RawPaths.of(RawPaths.fromText(name)))))
                .toList();
        if (missing.isEmpty()) {
            return "";
        }
        String text = "Git LFS content is not fetched, so these files are left out of the source: "
                + LfsPointers.list(missing) + ". If the build needs one, use a release archive that holds it, or add it"
                + " to [source]: extra = [{ path = \"FOLDER\", save_as = \"NAME\", urls = [\"URL\"] }]";
        log.append("==> left out these Git LFS pointers:\n" + String.join("\n", missing));
        root.warn(plan.instance() + " (" + plan.instance().descriptor().at() + "): " + text);
        return "\n" + text;
    }

    private void add(Descriptor.ExtraSource extra) throws IOException {
        List<String> pointers = new ArrayList<>();
        add(extra, pointers);
        warnOf(pointers);
    }

    /** False if its top folder was there already. */
    private boolean add(Descriptor.ExtraSource extra, List<String> pointers) throws IOException {
        Path file = fetch(Node.Role.EXTRA, extra.origin());
        Path folder = folder().resolve(extra.path()).normalize();
        // Asking about an entry has the folder itself checked too, which could be a link.
        new Edits(folder(), List.of(folder())).own(folder.resolve("entry"));
        if (extra.keepsTop()) {
            return named(
                    extra.origin(),
                    () -> SourceArchive.unpackWithTop(file, folder, unpacking(extra.origin(), folder, pointers)));
        }
        place(extra.origin(), file, folder, pointers);
        return true;
    }

    private void place(Origin origin, Path file, Path folder, List<String> pointers) throws IOException {
        Optional<String> name = new Addresses(plan.instance()).savedName(origin);
        named(origin, () -> {
            if (LfsPointers.isPointer(file)) {
                throw new SourceException("this is a Git LFS pointer, and not the file that it stands for."
                        + " Use the URL of the file's download link, and run: mvn hpc:lock");
            }
            if (plan.instance().isTaken()) {
                Path place = root.layout().entry(plan.instance()).resolve(folder().relativize(folder));
                CondaPackage.unpack(file, folder, place.toString());
            } else if (name.isPresent()) {
                SourceArchive.save(file, folder, name.get());
            } else {
                SourceArchive.unpack(file, folder, unpacking(origin, folder, pointers));
            }
            return folder;
        });
    }

    private Unpacking unpacking(Origin origin, Path folder, List<String> pointers) {
        String inside = folder.equals(folder()) ? "" : folder().relativize(folder) + "/";
        return new Unpacking(
                origin instanceof Origin.Git,
                top -> new NamedFolders(plan, folder()).contains(inside + top),
                name -> pointers.add(inside + name));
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
    private <T> T named(Origin origin, IOSupplier<T> work) throws IOException {
        Instance instance = plan.instance();
        try {
            return work.get();
        } catch (SourceException e) {
            throw new StackException(
                    instance + " (" + instance.descriptor().at() + "), " + new Addresses(instance).name(origin) + ": "
                            + String.valueOf(e.getMessage()).replace(root.root(), "..."));
        }
    }
}
