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

/**
 * One stack's module trees in an install prefix. A tree is named by its content and appears by one rename, so it is
 * never changed or seen in part, and runs need no lock.
 *
 * <pre>
 * modules/GROUP/NAME/
 *   current                    a link to one tree's core
 *   VERSION-PROFILES-DIGEST/   tree.json, core/, and in a hierarchy compiler/ and mpi/
 * </pre>
 */
public final class ModuleTrees {
    private static final String CORE = Level.CORE.folder(Instance::name);

    private final Path folder;

    public ModuleTrees(Path prefix, StackId stack) {
        this.folder = prefix.resolve("modules").resolve(stack.group()).resolve(stack.name());
    }

    /** What users put on their {@code MODULEPATH}. */
    public Path current() {
        return folder.resolve("current");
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

    /** Points {@link #current} at a tree that {@link #add} returned, atomically. */
    public void switchTo(String name) throws IOException {
        Root.link(current(), Path.of(name, CORE));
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
