package dev.hpcmaven.bundles.toolchain;

import dev.hpcmaven.lockfile.descriptor.Detection;
import dev.hpcmaven.lockfile.graph.Places;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.nio.file.Files;
import java.io.IOException;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.descriptor.Language;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.nio.file.Path;
import dev.hpcmaven.lockfile.StackException;
import java.util.stream.Stream;
/**
 * A folder that holds a graph's packages side by side: the padded root of builds, or an install prefix. Both have this
 * layout, which is why replacing the one path by the other relocates a bundle.
 *
 * <pre>
 * NAME-VERSION-ID/            a package, or a link to an external that lies outside the system folders
 * compilers/NAME-VERSION-ID/  a compiler's commands: wrappers during builds, links to the real ones once installed
 * </pre>
 */
public record Root(Path path, BuildGraph graph) implements Places {
    /** The folder or link that has this instance's name. */
    public Path entry(Instance instance) {
        return path.resolve(graph.identity(instance).folder());
    }

    @Override
    public String prefix(Instance instance) {
        return home(instance).toString();
    }

    private Path home(Instance instance) {
        return isSystem(instance) ? graph.external(instance).prefix() : entry(instance);
    }

    /** Those of these subfolders that exist and that a search path must name. */
    public List<Path> folders(Instance instance, List<String> candidates) {
        return isSystem(instance)
                ? List.of()
                : candidates.stream().map(entry(instance)::resolve).filter(Files::isDirectory).toList();
    }

    @Override
    public String libdir(Instance instance) {
        String multiarch = "lib/" + instance.target().platform().architecture() + "-linux-gnu";
        Path prefix = home(instance);
        return (isSystem(instance) ? Stream.of(multiarch, "lib64") : Stream.of("lib", "lib64"))
                .map(prefix::resolve)
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(prefix.resolve("lib")).toString();
    }

    /** An external's program, reached through its link where it lies under its prefix. */
    @Override
    public String command(Instance instance, String key) {
        External external = graph.external(instance);
        Path command = Optional.ofNullable(external.commands().get(key))
                .orElseThrow(() -> new StackException(instance + " in " + external.prefix() + " has no " + key + "."));
        return command.startsWith(external.prefix())
                ? home(instance).resolve(external.prefix().relativize(command)).toString()
                : command.toString();
    }

    /** Outside a build, only the compilers have an answer. */
    @Override
    public String ofBuild(Instance instance, String lookup) {
        if (List.of("source", "build", "jobs").contains(lookup)) {
            throw new StackException("{{" + lookup + "}} has a value only during a build.");
        }
        return command(instance.compiler().orElseThrow(), lookup);
    }

    public Path compilerFolder(Instance compiler) {
        return path.resolve("compilers").resolve(graph.identity(compiler).folder());
    }

    /** The names under which a compiler's command is offered, each with the command's key. Its usual name is first. */
    public static Map<String, String> compilerNames(Instance compiler) {
        Map<String, String> names = new LinkedHashMap<>();
        compiler.descriptor().detection().orElseThrow().commands().forEach((key, name) -> names.put(name, key));
        names.putIfAbsent("cc", Language.C.command());
        names.putIfAbsent("c++", Language.CXX.command());
        return names;
    }

    /** Makes the link to an external, where it needs one. */
    public void link(Instance external) throws IOException {
        if (!isSystem(external)) {
            link(entry(external), graph.external(external).prefix());
        }
    }

    /** Gives a package that recorded the path of its compiler's wrapper a compiler at that path. */
    public void linkCompilers(Instance external) throws IOException {
        if (external.descriptor().detection().filter(Detection::isCompiler).isPresent()) {
            for (Map.Entry<String, String> name : compilerNames(external).entrySet()) {
                Path command = graph.external(external).commands().get(name.getValue());
                if (command != null) {
                    link(compilerFolder(external).resolve(name.getKey()), command);
                }
            }
        }
    }

    /** Points a link at {@code target}, atomically, and touches nothing if it is right already. */
    public static void link(Path link, Path target) throws IOException {
        if (!Files.isSymbolicLink(link) || !Files.readSymbolicLink(link).equals(target)) {
            AtomicFiles.write(link, temporary -> Files.createSymbolicLink(temporary, target));
        }
    }

    private boolean isSystem(Instance instance) {
        return instance.isExternal() && graph.external(instance).isInSystemFolders();
    }
}
