package dev.hpcmaven.mirrors.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.archive.Compression;
import dev.hpcmaven.mirrors.patch.FileDiff.Action;
import dev.hpcmaven.mirrors.patch.PendingTree.Item;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Applies patch files as {@code patch --forward -pN} does, without needing that program. */
public final class Patches {
    private static final int MAX_BYTES = 64 << 20;
    private static final Pattern BYTE_ORDER_MARK = Pattern.compile("^\u00ef\u00bb\u00bf");
    private static final Item NEW_FILE = new Item("", 0644, false);
    private static final String OTHER_VERSION = "Check that the patch is for this version.";

    private final PendingTree tree;
    private final FileChooser chooser;
    private final List<String> notes = new ArrayList<>();
    /** Git copies a file as it was before the commit, even if the commit changes it first. */
    private final Map<Path, Item> beforeCommit = new HashMap<>();

    private int commit;

    private Patches(PendingTree tree, int strip) {
        this.tree = tree;
        this.chooser = new FileChooser(tree, strip);
    }

    /**
     * Applies a unified, context or git diff, which may be compressed. Either all of it is applied or no file changes.
     *
     * @param strip how many leading folders to drop from each name, as {@code patch -p}
     * @return lines for the log: one for each file, and one for each hunk that needed an offset or fuzz
     * @throws SourceException if the patch is malformed, does not fit, or names a file outside {@code folder}
     */
    public static List<String> apply(Path patchFile, Path folder, int strip) throws IOException {
        try {
            if (strip < 0) {
                throw new SourceException("strip must be 0 or more, but is " + strip + ".");
            }
            List<FileDiff> diffs = PatchParser.parse(read(patchFile));
            Path root = folder.toRealPath();
            Patches patches = new Patches(new PendingTree(root), strip);
            for (FileDiff diff : diffs) {
                patches.plan(diff);
            }
            new TreeUpdate(root, patches.tree).write();
            return List.copyOf(patches.notes);
        } catch (SourceException e) {
            throw new SourceException("Cannot apply " + patchFile + ": " + e.getMessage(), e);
        }
    }

    private static String read(Path patchFile) throws IOException {
        if (!Files.isRegularFile(patchFile)) {
            throw new SourceException("there is no such file.");
        }
        try (InputStream in = Compression.open(patchFile)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new SourceException("it is over the limit of " + (MAX_BYTES >> 20) + " MB.");
            }
            return BYTE_ORDER_MARK.matcher(new String(bytes, ISO_8859_1)).replaceFirst("");
        }
    }

    private void plan(FileDiff diff) throws IOException {
        if (diff.commit() != commit) {
            commit = diff.commit();
            beforeCommit.clear();
        }
        if (diff.action() == Action.RENAME || diff.action() == Action.COPY) {
            move(diff);
        } else {
            edit(diff);
        }
    }

    private void edit(FileDiff diff) throws IOException {
        Optional<Path> existing = chooser.existing(diff.names());
        if (existing.isEmpty() && !diff.mayCreate()) {
            throw chooser.missing(diff.names(), diff.action() == Action.DELETE ? TextPatcher.APPLIED : OTHER_VERSION);
        }
        Path path = existing.isPresent() ? existing.get() : chooser.fresh(diff.names());
        String name = tree.show(path);
        Item old = tree.read(path).orElse(diff.link() ? new Item("", 0, true) : NEW_FILE);
        if (diff.action() == Action.CREATE && !old.content().isEmpty()) {
            throw new SourceException("it creates " + name + ", which exists. " + TextPatcher.APPLIED);
        }
        notes.add(
                (diff.action() == Action.DELETE ? "deleting " : existing.isEmpty() ? "creating " : "patching ") + name);
        Item patched = patched(diff, name, old);
        if (existing.isPresent()) {
            beforeCommit.putIfAbsent(path, old);
        }
        if (diff.action() != Action.DELETE) {
            tree.put(path, patched);
        } else if (patched.content().isEmpty()) {
            tree.remove(path);
        } else {
            throw new SourceException("it deletes " + name + ", which has lines that the patch does not list, such as "
                    + PatchText.show(PatchText.split(patched.content()).get(0)) + ". " + OTHER_VERSION);
        }
    }

    private void move(FileDiff diff) throws IOException {
        List<String> from = diff.names().subList(0, 1);
        boolean copy = diff.action() == Action.COPY;
        Path target = chooser.fresh(diff.names().subList(1, 2));
        if (tree.has(target)) {
            throw new SourceException("it " + (copy ? "copies" : "renames") + " a file to " + tree.show(target)
                    + ", which exists. " + TextPatcher.APPLIED);
        }
        Path source = chooser.fresh(from);
        Optional<Item> old =
                copy && beforeCommit.containsKey(source) ? Optional.of(beforeCommit.get(source)) : tree.read(source);
        if (old.isEmpty()) {
            throw chooser.missing(from, OTHER_VERSION);
        }
        notes.add((copy ? "copying " : "renaming ") + tree.show(source) + " to " + tree.show(target));
        tree.put(target, patched(diff, tree.show(source), old.get()));
        if (!copy) {
            beforeCommit.putIfAbsent(source, old.get());
            tree.remove(source);
        }
    }

    private Item patched(FileDiff diff, String name, Item old) throws SourceException {
        if (old.link() != diff.link() && !diff.hunks().isEmpty()) {
            throw new SourceException(
                    old.link()
                            ? name + " is a symlink. Patch the file that it points to."
                            : "expected " + name + " to be a symlink, but it is a file. " + OTHER_VERSION);
        }
        String content = TextPatcher.apply(name, old.content(), diff.hunks(), notes::add);
        if (old.link() && diff.action() != Action.DELETE && (content.isEmpty() || content.contains("\0"))) {
            throw new SourceException("it leaves the symlink " + name + " without a usable target.");
        }
        return new Item(content, diff.mode() == 0 ? old.mode() : diff.mode() & 0755, old.link());
    }
}
