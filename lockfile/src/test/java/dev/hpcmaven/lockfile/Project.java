package dev.hpcmaven.lockfile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.descriptor.GitRef;
import dev.hpcmaven.lockfile.lock.Inheritance;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.LockChanges;
import dev.hpcmaven.lockfile.lock.LockWriter;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.lock.Locker;
import dev.hpcmaven.lockfile.lock.Pin;
import dev.hpcmaven.lockfile.lock.Pinner;
import dev.hpcmaven.lockfile.lock.Stack;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** A stack in a folder, as a user would write it. */
public final class Project {
    public final Path folder;
    public final Shelf shelf = new Shelf();
    public Inheritance.Source parents = Inheritance.Source.NONE;
    private Lock lock = Lock.EMPTY;

    public Project(Path folder) {
        this.folder = folder;
    }

    /** Serves whatever content and commits a test puts on it, and records what was asked for. */
    public static final class Shelf implements Pinner {
        public final Map<String, String> content = new HashMap<>();
        public final List<String> asked = new ArrayList<>();

        /** The folder that keeps what was served, for a test that has files looked at. */
        public Path downloads;

        @Override
        public String download(String label, List<String> urls) throws IOException {
            asked.add(urls.get(0));
            String text = content.getOrDefault(urls.get(0), urls.get(0));
            if (downloads != null) {
                Files.writeString(downloads.resolve(DigestUtils.sha256Hex(text)), text);
            }
            return DigestUtils.sha256Hex(text);
        }

        @Override
        public Optional<Path> file(String label, Pin.Download pin) {
            return Optional.ofNullable(downloads).map(it -> it.resolve(pin.sha256()));
        }

        @Override
        public Pin.Git git(String label, String url, GitRef ref) {
            asked.add(url + " " + ref.name());
            String commit = ref.kind() == GitRef.Kind.COMMIT
                    ? ref.name()
                    : DigestUtils.sha1Hex(content.getOrDefault(ref.name(), ref.name()));
            List<Pin.Submodule> submodules =
                    ref.allSubmodules() ? List.of(new Pin.Submodule("ext/é", url + "/sub", commit)) : List.of();
            return new Pin.Git(url, ref, commit, submodules, DigestUtils.sha256Hex(commit + submodules.size()));
        }
    }

    public Project write(String path, String text) {
        try {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a descriptor that begins with {@code lines}. Unless they say otherwise, it is a script with no source. */
    public Project add(String name, String versions, String... lines) {
        String text = String.join("\n", lines) + "\nname = '" + name + "'\n";
        if (!versions.isEmpty()) {
            text += Arrays.stream(versions.split(" "))
                    .map(it -> "versions.'" + it + "' = {}\n")
                    .collect(joining());
        }
        if (!text.matches("(?sm).*^build[ .].*")) {
            text += "build = { system = 'script', steps = [] }\n";
        }
        return write("packages/" + name + "/package.toml", text);
    }

    /** Writes {@code stack.toml}, for one platform unless {@code lines} name others. */
    public Project stack(String... lines) {
        String text = String.join("\n", lines);
        return write(StackFile.NAME, text + (text.contains("platforms") ? "\n" : "\nplatforms = ['x86_64']\n"));
    }

    public Stack open(String... update) {
        return Stack.open(StackFile.read(folder), lock, Set.of(update), parents);
    }

    /** Does what {@code hpc:lock} does, and returns the changes that it prints. */
    public List<String> relock(String... update) {
        Lock before = lock;
        lock = Locker.lock(open(update), before, Set.of(update), shelf);
        write(Lock.NAME, LockWriter.write(lock));
        return LockChanges.between(before, lock);
    }

    public Lock lock() {
        return lock;
    }

    /** Locks from scratch, checks that the result counts as current, and describes its built nodes. */
    public List<String> solve(String... stackLines) {
        lock = Lock.EMPTY;
        stack(stackLines).relock();
        assertThat(LockedStack.open(folder, parents).lock()).isEqualTo(lock);
        return built();
    }

    /** Each built node as a spec, with its compiler unless that is plain {@code gcc}. */
    public List<String> built() {
        return lock.nodes().values().stream()
                .filter(node -> !node.external())
                .map(node -> node.spec().concrete()
                        + node.compiler()
                                .map(key -> " %" + lock.node(key).spec().concrete())
                                .filter(it -> !it.equals(" %gcc"))
                                .orElse(""))
                .sorted()
                .toList();
    }

    /** The message with which locking this stack fails. */
    public String refusal(String... stackLines) {
        return refusal(() -> solve(stackLines));
    }

    public static String refusal(Runnable work) {
        return org.junit.jupiter.api.Assertions.assertThrows(StackException.class, work::run)
                .getMessage();
    }
}
