package dev.hpcmaven.bundles.environment;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.bundles.repository.StackId;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;

/**
 * One stack's module trees in an install prefix. A tree is named by its content and appears by one rename, so it is
 * never changed or seen in part, and runs need no lock.
 *
 * <pre>
 * modules/GROUP/NAME/
 *   current                    a link to one tree's core
 *   previous                   where current pointed before the last switch
 *   VERSION-PROFILES-DIGEST/   tree.json, core/, and in a hierarchy compiler/ and mpi/
 * </pre>
 */
public final class ModuleTrees {
    static final String FOLDER = "modules";
    static final String CURRENT = "current";
    static final String PREVIOUS = "previous";

    private static final String CORE = Level.CORE.folder(Instance::name);

    private final Path folder;

    public ModuleTrees(Path prefix, StackId stack) {
        this.folder = prefix.resolve(FOLDER).resolve(stack.group()).resolve(stack.name());
    }

    /** What users put on their {@code MODULEPATH}. */
    public Path current() {
        return folder.resolve(CURRENT);
    }

    /** Writes the tree unless it is there, and returns its name. */
    public String add(ModuleTree tree) throws IOException {
        // A hierarchy's files hold the tree's path, so the digest is of the files as they would be without its name.
        Fingerprint digest = new Fingerprint();
        tree.files(folder).forEach((file, text) -> digest.add("file", file, text));
        String name = tree.label() + "-" + Fingerprint.abbreviate(digest.finish());
        Path target = folder.resolve(name);
        if (!Files.isDirectory(target)) {
            write(target, tree.files(target));
        }
        return name;
    }

    /** What to put on the {@code MODULEPATH} to keep to one tree. */
    public Path core(String name) {
        return folder.resolve(name).resolve(CORE);
    }

    /** Points {@link #current} at a tree that {@link #add} returned, atomically. Returns the tree that it replaces. */
    public Optional<String> switchTo(String name) throws IOException {
        Optional<String> replaced = behind(current()).filter(old -> !old.equals(name));
        Root.link(current(), Path.of(name, CORE));
        if (replaced.isPresent()) {
            Root.link(folder.resolve(PREVIOUS), Path.of(replaced.get(), CORE));
        }
        return replaced;
    }

    /** Removes a tree, which disappears by one rename. */
    void drop(String name) throws IOException {
        if (behind(folder.resolve(PREVIOUS)).equals(Optional.of(name))) {
            Files.delete(folder.resolve(PREVIOUS));
        }
        Path tree = folder.resolve(name);
        FileTrees.delete(Files.move(tree, AtomicFiles.temporarySibling(tree), StandardCopyOption.ATOMIC_MOVE));
    }

    /** The name of the tree that a link points into. */
    static Optional<String> behind(Path link) throws IOException {
        return Files.isSymbolicLink(link)
                ? Optional.ofNullable(Files.readSymbolicLink(link).getParent())
                        .map(Path::getFileName)
                        .map(Path::toString)
                : Optional.empty();
    }

    private static void write(Path target, Map<String, String> files) throws IOException {
        Path partial = AtomicFiles.temporarySibling(target);
        try {
            Files.createDirectories(partial.resolve(CORE));
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = partial.resolve(file.getKey());
                Files.createDirectories(requireNonNull(path.getParent()));
                Files.writeString(path, file.getValue());
            }
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            // Another run may have put the same tree there first.
            if (!Files.isDirectory(target)) {
                throw e;
            }
        } finally {
            FileTrees.delete(partial);
        }
    }
}
