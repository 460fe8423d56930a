package dev.hpcmaven.bundles.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.relocation.Roots;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.Machine;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Inheritance;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.lock.Locker;
import dev.hpcmaven.lockfile.lock.Stack;
import dev.hpcmaven.lockfile.stack.SiteFile;
import dev.hpcmaven.lockfile.stack.StackFile;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * One of the machine's compilers and its wrappers, in a padded root that has one dependency, {@code $DEP}.
 *
 * @param plain {@code CC}, {@code CXX} and {@code FC} as the real programs
 * @param wrapped the same as wrappers, with the variables that a build gives them
 */
record Compilers(Path root, String target, Map<String, String> plain, Map<String, String> wrapped) {
    record Result(int status, String output) {}

    static Compilers of(String spec, Path folder, String... programs) throws IOException {
        for (String program : programs) {
            assumeTrue(Files.exists(Path.of("/usr/bin", program)) || System.getenv("CI") != null, "needs " + program);
        }
        AtomicFiles.writeString(
                folder.resolve("packages/app/package.toml"), """
                name = "app"
                languages = ["c", "c++"%s]
                versions."1" = {}
                build = { system = "script", steps = [{ shell = "true" }] }
                """.formatted(spec.equals("gcc") ? ", \"fortran\"" : ""));
        StackFile file = StackFile.parse(folder, "compiler = \"" + spec + "\"\nspecs = [\"app\"]");
        Stack stack = Stack.open(file, Lock.EMPTY, Set.of(), Inheritance.Source.NONE);
        Machine machine = Machine.current(Map.of("PATH", "/usr/bin"));
        BuildGraph graph = BuildGraph.resolve(
                new LockedStack(stack, Locker.lock(stack, Lock.EMPTY, Set.of(), null))
                        .select(machine.platform(), new TreeSet<>()),
                file.request(machine.platform(), new TreeSet<>()),
                SiteFile.read(folder.resolve("site.toml")),
                machine);
        Root root = new Root(Files.createDirectories(Roots.pad(folder.toRealPath())), graph);
        Instance app = graph.built().get(0);
        Instance compiler = app.compiler().orElseThrow();
        CompilerWrappers.write(root, compiler);

        String dependency = root.path() + "/dep-1";
        Files.createDirectories(Path.of(dependency, "include"));
        String prefix = root.prefix(app);
        Map<String, String> plain = new HashMap<>(Map.of("DEP", dependency, "PREFIX", prefix));
        Map<String, String> wrapped = new HashMap<>(plain);
        for (Language language : app.descriptor().languages()) {
            String name =
                    compiler.descriptor().compiler().orElseThrow().commands().get(language.command());
            plain.put(language.variable(), root.command(compiler, language.command()));
            wrapped.put(language.variable(), root.commandFolder(compiler) + "/" + name);
        }
        wrapped.put("HPC_INCLUDE_FLAGS", "-I" + dependency + "/include");
        wrapped.put(
                "HPC_LINK_FLAGS", "-L%1$s/lib -Wl,-rpath,%2$s/lib -Wl,-rpath,%1$s/lib".formatted(dependency, prefix));
        return new Compilers(root.path(), compiler.target().flag() + " -mtune=generic", plain, wrapped);
    }

    /** Runs shell text in a new build folder, after writing these files there. It stops at the first failure. */
    Result run(Map<String, String> variables, Map<String, String> files, String script) throws IOException {
        Path folder = Files.createTempDirectory(Files.createDirectories(root.resolve("build")), "app");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-ec", script)
                .directory(folder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(variables);
        builder.environment().putAll(Map.of("PATH", String.join(":", Shell.SYSTEM_PATH), "LC_ALL", "C"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(
                process.onExit().join().exitValue(),
                output.replace(folder.toString(), "HERE")
                        .replace(root.toString(), "ROOT")
                        .strip());
    }
}
