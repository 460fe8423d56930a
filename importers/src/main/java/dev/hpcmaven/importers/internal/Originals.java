package dev.hpcmaven.importers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.jgit.diff.DiffAlgorithm;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.merge.MergeAlgorithm;
import org.eclipse.jgit.merge.MergeChunk;
import org.eclipse.jgit.merge.MergeResult;

/**
 * Keeps each file as an import wrote it, so that the next import can tell the user's edits from the recipes' changes, and
 * keep both.
 */
public final class Originals {
    public static final String FOLDER = ".imported";

    private final Path folder;
    private final boolean overwrite;

    /** @param to the import's output folder */
    public Originals(Path to, boolean overwrite) {
        this.folder = to.resolve(FOLDER);
        this.overwrite = overwrite;
    }

    /** What is to become of one file. Nothing is written before {@link #apply} or {@link #setAside}. */
    public record Change(Path file, Path original, ByteBuffer fresh, Optional<ByteBuffer> content, Update update) {
        public void apply() throws IOException {
            if (content.isPresent()) {
                OutputFiles.replace(file, content.get().array());
            }
            OutputFiles.replace(original, fresh.array());
            Files.deleteIfExists(aside());
        }

        /** Leaves the file alone, and puts the import's version where the user can compare them. */
        public Path setAside() throws IOException {
            OutputFiles.replace(aside(), fresh.array());
            return aside();
        }

        private Path aside() {
            return original.resolveSibling(original.getFileName() + ".new");
        }
    }

    /** Only a TOML file is merged. {@code key} is its place among the originals. */
    public Change plan(Path file, String key, byte[] fresh) throws IOException {
        Path original = folder.resolve(key);
        boolean isText = key.endsWith(".toml");
        Optional<byte[]> before = read(original);
        Optional<byte[]> own = read(file);
        List<String> changes = before.filter(any -> isText)
                .map(it -> changes(text(it), text(fresh)))
                .orElse(List.of());
        Optional<byte[]> content = Optional.of(fresh);
        Update.Result result;
        if (!OutputFiles.isTaken(file)) {
            result = Update.Result.NEW;
        } else if (own.filter(it -> Arrays.equals(it, fresh)).isPresent()) {
            result = Update.Result.UNCHANGED;
        } else if (overwrite
                || (own.isPresent()
                        && before.filter(it -> Arrays.equals(it, own.get())).isPresent())) {
            result = Update.Result.UPDATED;
        } else if (before.isEmpty() || own.isEmpty()) {
            result = Update.Result.FOREIGN;
        } else if (Arrays.equals(before.get(), fresh)) {
            content = Optional.empty();
            result = Update.Result.EDITED;
        } else {
            content = isText && !Files.isSymbolicLink(file) ? merge(before.get(), own.get(), fresh) : Optional.empty();
            result = content.isPresent() ? Update.Result.MERGED : Update.Result.CONFLICT;
        }
        return new Change(
                file, original, ByteBuffer.wrap(fresh), content.map(ByteBuffer::wrap), new Update(result, changes));
    }

    private static Optional<byte[]> read(Path file) throws IOException {
        return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
    }

    /** An editor or a checkout may have changed the line ends. */
    private static RawText text(byte[] bytes) {
        return new RawText(new String(bytes, UTF_8)
                .replace("\r\n", "\n")
                .replace("\uFEFF", "")
                .getBytes(UTF_8));
    }

    private static List<String> changes(RawText before, RawText after) {
        List<String> lines = new ArrayList<>();
        for (Edit edit : DiffAlgorithm.getAlgorithm(DiffAlgorithm.SupportedAlgorithm.HISTOGRAM)
                .diff(RawTextComparator.DEFAULT, before, after)) {
            IntStream.range(edit.getBeginA(), edit.getEndA())
                    .forEach(i -> lines.add("- " + before.getString(i).strip()));
            IntStream.range(edit.getBeginB(), edit.getEndB())
                    .forEach(i -> lines.add("+ " + after.getString(i).strip()));
        }
        return lines;
    }

    /** Empty if both have changed the same lines, or have each set a key that TOML allows once. */
    private static Optional<byte[]> merge(byte[] before, byte[] own, byte[] fresh) {
        MergeResult<RawText> result =
                new MergeAlgorithm().merge(RawTextComparator.DEFAULT, text(before), text(own), text(fresh));
        if (result.containsConflicts()) {
            return Optional.empty();
        }
        StringBuilder merged = new StringBuilder();
        for (MergeChunk chunk : result) {
            RawText source = result.getSequences().get(chunk.getSequenceIndex());
            IntStream.range(chunk.getBegin(), chunk.getEnd())
                    .forEach(i -> merged.append(source.getString(i)).append('\n'));
        }
        try {
            TomlFiles.parse(merged.toString(), "");
        } catch (StackException e) {
            return Optional.empty();
        }
        return Optional.of(merged.toString().getBytes(UTF_8));
    }
}
