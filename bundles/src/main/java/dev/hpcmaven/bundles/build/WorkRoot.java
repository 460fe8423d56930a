package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.archive.BundleReader;
import dev.hpcmaven.bundles.relocation.Roots;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import java.io.Closeable;
import java.util.concurrent.ConcurrentHashMap;
import dev.hpcmaven.lockfile.descriptor.Detection;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.nio.file.Files;
import java.io.IOException;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.bundles.process.JobServer;
import dev.hpcmaven.bundles.plan.Layout;
import java.util.List;
import dev.hpcmaven.mirrors.Listener;
import java.util.Map;
import dev.hpcmaven.bundles.Once;
import java.nio.file.Path;
import dev.hpcmaven.bundles.toolchain.Root;
import java.util.UUID;
import org.apache.commons.io.function.IOFunction;

/**
 * The padded folder in which one run builds. A dependency gets here only by unpacking its bundle, so a build sees the
 * same files whether the dependency was just built or came from a repository.
 */
public final class WorkRoot implements Layout, Closeable {
    private final Path base;
    private final Root root;
    private final int jobs;
    private final JobServer jobServer;
    private final Listener listener;
    private final IOFunction<Instance, Path> bundles;
    private final Once<Instance, Snapshot> staged = new Once<>(this::stageNow);
    private final Map<Instance, Map<String, String>> variables = new ConcurrentHashMap<>();
    private volatile boolean kept;

    /**
     * Makes a new root in {@code work}.
     *
     * @param bundles gives a dependency's verified bundle
     */
    public WorkRoot(Path work, BuildGraph graph, int jobs, IOFunction<Instance, Path> bundles, Listener listener)
            throws IOException {
        this.base = FileTrees.createDirectories(work).toRealPath().resolve("run-" + UUID.randomUUID().toString().substring(0, 8));
        SafePaths.check(base, "hpc.work");
        this.root = new Root(Files.createDirectories(Roots.pad(base)), graph);
        this.jobs = jobs;
        this.bundles = bundles;
        this.listener = listener;
        this.jobServer = new JobServer(base.resolve("jobs"), jobs);
        StandIns.write(root.path().resolve("stand-ins"), graph.selection().graph().target().platform());
    }

    /** What must be in the root to build this: its compiler, its dependencies, and what those need to run. */
    public static List<Instance> needs(Instance instance) {
        return Instance.closure(instance.needs(), Instance::runtimeNeeds);
    }

    /** Puts a dependency into the root, and returns the state in which it must stay. */
    Snapshot stage(Instance dependency) throws IOException {
        return staged.get(dependency);
    }

    private Snapshot stageNow(Instance dependency) throws IOException {
        if (!dependency.isExternal()) {
            return Snapshot.of(
                    BundleReader.unpack(bundles.apply(dependency), root.graph().identity(dependency), root.path()));
        }
        root.link(dependency);
        if (dependency.descriptor().detection().filter(Detection::isCompiler).isPresent()) {
            CompilerWrappers.write(root, dependency);
        }
        variables.put(dependency, GpuCompilers.variables(root, dependency, listener));
        return Snapshot.NOTHING;
    }

    Root layout() {
        return root;
    }

    JobServer jobServer() {
        return jobServer;
    }

    /** Leaves the root behind, so that a failed build can be entered. */
    void keep() {
        kept = true;
    }

    @Override
    public void close() throws IOException {
        jobServer.close();
        if (!kept) {
            FileTrees.delete(base);
        }
    }

    @Override
    public String root() {
        return root.path().toString();
    }

    @Override
    public String wrappers(Instance compiler) {
        return root.compilerFolder(compiler).toString();
    }

    @Override
    public List<String> folders(Instance dependency, List<String> candidates) {
        return root.folders(dependency, candidates).stream().map(Path::toString).toList();
    }

    @Override
    public Map<String, String> variables(Instance dependency) {
        return variables.getOrDefault(dependency, Map.of());
    }

    @Override
    public String scratch(Instance instance) {
        return root() + "/build/" + root.graph().identity(instance).folder();
    }

    @Override
    public int jobs() {
        return jobs;
    }

    @Override
    public String prefix(Instance instance) {
        return root.prefix(instance);
    }

    @Override
    public String libdir(Instance instance) {
        return root.libdir(instance);
    }

    @Override
    public String command(Instance external, String key) {
        return root.command(external, key);
    }
}
