package dev.hpcmaven.bundles.environment;

import dev.hpcmaven.bundles.repository.StackId;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.External;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.GitRef;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Inheritance;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.lock.Locker;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.lockfile.lock.Pin;
import dev.hpcmaven.lockfile.lock.Pinner;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.lockfile.lock.Stack;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.stack.StackFile;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A locked stack whose packages are taken to be in a prefix. Its externals are all version 9, in {@code /usr}. */
public final class Installed {
    static final StackId ID = new StackId("site", "tools", "1.0");

    public static final Pinner NO_SOURCES = new Pinner() {
        @Override
        public String download(String label, List<String> urls) {
            throw new AssertionError(label + " has no source");
        }

        @Override
        public Pin.Git git(String label, String url, GitRef ref) {
            throw new AssertionError(label + " has no source");
        }
    };

    /** The externals that the machine lacks. */
    final Set<String> lacking = new HashSet<>();

    private final Path folder;

    Installed(Path folder) {
        this.folder = folder;
    }

    /** A package in versions 1 and 2. */
    Installed descriptor(String name, String keys) throws IOException {
        AtomicFiles.writeString(
                folder.resolve("packages/" + name + "/package.toml"),
                "format = 1\nname = '" + name + "'\nversions = { 1 = {}, 2 = {} }\n"
                        + "build = { system = 'script', steps = [{ shell = 'true' }] }\n" + keys);
        return this;
    }

    ModuleTree tree(String stackToml, String... profiles) throws IOException {
        StackFile file = StackFile.parse(folder, "format = 1\n" + stackToml);
        Stack stack = Stack.open(file, Lock.EMPTY, Set.of(), Inheritance.Source.NONE);
        Selection assumed = new LockedStack(stack, Locker.lock(stack, Lock.EMPTY, Set.of(), NO_SOURCES))
                .select(Platform.parse("x86_64"), new TreeSet<>(List.of(profiles)));
        Map<String, Spec> specs = new HashMap<>();
        Map<String, External> found = new HashMap<>();
        Map<String, String> ids = new HashMap<>();
        for (Instance instance : assumed.all()) {
            Node node = assumed.node(instance);
            ids.put(node.key(), node.hash());
            if (instance.isExternal()) {
                Spec spec = Spec.parse(instance.name() + "@=9");
                specs.put(node.key(), spec);
                found.put(
                        node.key(),
                        new External(spec, Path.of("/usr"), new TreeMap<>(), "", List.of(), new TreeMap<>()));
            }
        }
        found.values().removeIf(external -> lacking.contains(external.spec().name()));
        BuildGraph graph = BuildGraph.published(assumed.with(specs), "glibc 2.36", found, ids);
        return new ModuleTree(
                new Root(folder.resolve("opt"), graph),
                ID,
                Instance.closure(graph.selection().roots(), Instance::runtimeNeeds),
                file.modules());
    }
}
