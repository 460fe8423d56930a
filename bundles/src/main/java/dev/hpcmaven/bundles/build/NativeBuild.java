package dev.hpcmaven.bundles.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.archive.BundleException;
import dev.hpcmaven.bundles.archive.BundleIdentity;
import dev.hpcmaven.bundles.archive.BundleWriter;
import dev.hpcmaven.bundles.archive.Packed;
import dev.hpcmaven.bundles.elf.ElfFile;
import dev.hpcmaven.bundles.plan.Action;
import dev.hpcmaven.bundles.plan.Plan;
import dev.hpcmaven.bundles.plan.Planner;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.relocation.Normaliser;
import dev.hpcmaven.bundles.relocation.RelocationException;
import dev.hpcmaven.bundles.sources.LockedSources;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Addresses;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.lockfile.lock.Pin;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.archive.SourceArchive;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.files.RawPaths;
import dev.hpcmaven.mirrors.patch.Patches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;

/** Builds one package, from its pinned sources to a bundle. */
public final class NativeBuild {
    private static final int SHOWN_FILES = 10;

    private final WorkRoot root;
    private final Instance instance;
    private final LockedSources sources;
    private final Path logs;
    private final Consumer<String> progress;
    private final BundleIdentity identity;
    private final BuildLog log;
    private final Path prefix;

    /** {@code progress} is told the name of each step as it begins. */
    public NativeBuild(WorkRoot root, Instance instance, LockedSources sources, Path logs, Consumer<String> progress) {
        this.root = root;
        this.instance = instance;
        this.sources = sources;
        this.logs = logs;
        this.progress = progress;
        this.identity = root.layout().graph().identity(instance);
        this.log = new BuildLog(logs.resolve(identity.folder() + ".log"));
        this.prefix = root.layout().entry(instance);
    }

    /**
     * Writes the bundle to {@code bundle}.
     *
     * @throws StackException with the cause, the log, and a script that enters the failed build
     */
    public Packed run(Path bundle) throws IOException {
        Map<Instance, Snapshot> dependencies = new LinkedHashMap<>();
        for (Instance dependency : WorkRoot.needs(instance)) {
            dependencies.put(dependency, root.stage(dependency));
        }
        Plan plan = Planner.plan(instance, root);
        AtomicFiles.writeString(log.file(), "==> " + instance + ", build id " + identity.buildId() + "\n");
        Path scratch = Path.of(root.scratch(instance));
        for (Path folder : List.of(scratch.resolve("home"), Path.of(root.ofBuild(instance, "build")), prefix)) {
            Files.createDirectories(folder);
        }
        unpack(plan);
        ActionRunner runner = new ActionRunner(root, plan, log, progress);
        try {
            for (Plan.Stage stage : plan.stages()) {
                runner.run(stage.name(), stage.actions());
            }
            refuseTrespass(dependencies);
            check(plan, runner);
            inspect(dependencies);
            progress.accept("pack");
            Normaliser.normalise(prefix, root.layout().path(), links(dependencies.keySet()));
            Packed packed = BundleWriter.pack(prefix, identity, bundle, root.jobs());
            FileTrees.delete(prefix);
            FileTrees.delete(scratch);
            return packed;
        } catch (StackException | RelocationException | BundleException e) {
            root.keep();
            throw new StackException(instance + ": " + runner.shorten(String.valueOf(e.getMessage()))
                    + "\nLog: " + log.file() + "\nEnter the build's folder and environment: " + entrance(runner)
                    + "\nAfter changing " + instance.descriptor().at() + ", run: mvn hpc:lock && mvn install");
        }
    }

    private void unpack(Plan plan) throws IOException {
        Path source = Path.of(root.ofBuild(instance, "source"));
        Selection selection = root.layout().graph().selection();
        if (plan.source().isPresent()) {
            progress.accept("fetch");
            Path archive = sources.fetch(
                    instance,
                    selection.pin(instance, Node.Role.SOURCE, plan.source().get()));
            progress.accept("unpack");
            named(plan.source().get(), () -> SourceArchive.unpack(archive, source));
        }
        Files.createDirectories(source);
        for (Descriptor.ExtraSource extra : plan.extraSources()) {
            Path archive = sources.fetch(instance, selection.pin(instance, Node.Role.EXTRA, extra.origin()));
            Path folder = source.resolve(extra.path());
            named(extra.origin(), () -> SourceArchive.unpack(archive, new Edits(source, List.of(source)).own(folder)));
        }
        for (Descriptor.Patch patch : plan.patches()) {
            Pin pin = selection.pin(instance, Node.Role.PATCH, patch.origin());
            progress.accept("patch " + pin.name());
            Path file = sources.fetch(instance, pin);
            Path folder = source.resolve(patch.directory());
            if (!Files.isDirectory(folder) || !folder.toRealPath().startsWith(source.toRealPath())) {
                throw new StackException(instance + " (" + instance.descriptor().at() + "): the source has no folder "
                        + patch.directory() + " for the patch " + pin.name() + ".");
            }
            named(patch.origin(), () -> log.append(String.join("\n", Patches.apply(file, folder, patch.strip()))));
        }
    }

    /** Archives and patches come from the cache, under names that mean nothing to the user. */
    private void named(Origin origin, IORunnable work) throws IOException {
        try {
            work.run();
        } catch (SourceException e) {
            throw new StackException(
                    instance + " (" + instance.descriptor().at() + "), " + new Addresses(instance).name(origin) + ": "
                            + String.valueOf(e.getMessage()).replace(root.root(), "..."));
        }
    }

    private static void refuseTrespass(Map<Instance, Snapshot> dependencies) throws IOException {
        for (Map.Entry<Instance, Snapshot> dependency : dependencies.entrySet()) {
            List<Path> changes = dependency.getValue().changes();
            if (!changes.isEmpty()) {
                throw new StackException("this build, or one beside it, wrote into the prefix of its dependency "
                        + dependency.getKey() + ": "
                        + changes.stream()
                                .limit(SHOWN_FILES)
                                .map(Path::toString)
                                .collect(joining(", "))
                        + ". A package must install only into its own prefix.");
            }
        }
    }

    private void check(Plan plan, ActionRunner runner) throws IOException {
        try (Stream<Path> files = Files.exists(prefix) ? Files.walk(prefix) : Stream.empty()) {
            if (files.allMatch(file -> Files.isDirectory(file, NOFOLLOW_LINKS))) {
                throw new StackException("the build installed nothing. It must install into {{prefix}}, which shell"
                        + " steps know as $PREFIX.");
            }
        }
        for (Plan.RequiredFile file : plan.requiredFiles()) {
            if (file.alternatives().stream()
                    .noneMatch(path -> Files.exists(prefix.resolve(RawPaths.of(RawPaths.fromText(path)))))) {
                throw file.at().error("the build did not install " + String.join(" or ", file.alternatives()) + ".");
            }
        }
        List<Action> checks = new ArrayList<>(plan.checks());
        if (root.runsTests()) {
            checks.addAll(plan.tests());
        }
        if (!checks.isEmpty()) {
            // Checks are not part of the build id, so they must leave no trace in the bundle.
            Snapshot installed = Snapshot.of(prefix);
            runner.run("check", checks);
            if (!installed.changes().isEmpty()) {
                throw new StackException("a step of [check] changed the prefix: "
                        + installed.changes().get(0) + ".");
            }
        }
    }

    private void inspect(Map<Instance, Snapshot> dependencies) throws IOException {
        Map<Instance, Snapshot> trees = new HashMap<>(dependencies);
        Snapshot own = Snapshot.of(prefix);
        trees.put(instance, own);
        Map<Path, ElfFile> binaries = new TreeMap<>();
        for (Path file : own.states().keySet()) {
            if (Files.isRegularFile(prefix.resolve(file), NOFOLLOW_LINKS) && Files.isReadable(prefix.resolve(file))) {
                ElfFile.read(prefix.resolve(file)).ifPresent(elf -> binaries.put(file, elf));
            }
        }
        ArchitectureCheck.run(instance, prefix, binaries);
        LibraryCheck.run(root.layout(), instance, binaries, trees);
    }

    private Map<Path, Path> links(Set<Instance> dependencies) {
        Map<Path, Path> links = new TreeMap<>();
        for (Instance dependency : dependencies) {
            if (dependency.isExternal()
                    && !root.layout().graph().external(dependency).isInSystemFolders()) {
                links.putIfAbsent(
                        root.layout().graph().external(dependency).prefix(),
                        root.layout().entry(dependency));
            }
        }
        return links;
    }

    /** Without arguments the script starts a shell. With them, it runs that command. */
    private Path entrance(ActionRunner runner) throws IOException {
        Path script = logs.resolve(identity.folder() + ".sh");
        Shell.writeScript(
                script,
                "[ -n \"${HPC_ENTERED-}\" ] || exec env -i HPC_ENTERED=1 TERM=\"${TERM-}\" /bin/sh \"$0\" \"$@\"\n"
                        + runner.setting()
                        + "[ $# -gt 0 ] || set -- \"$(command -v bash || echo sh)\"\n"
                        + Shell.exports(Map.of("PS1", "(" + instance.name() + ") $ "))
                        + "exec \"$@\"\n");
        return script;
    }
}
