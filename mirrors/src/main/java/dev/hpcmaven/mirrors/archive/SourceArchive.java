package dev.hpcmaven.mirrors.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.archive.internal.Unpacking;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Optional;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.io.function.IOFunction;

/** Unpacks a source archive as GNU tar or unzip would for an ordinary user with umask 022 in UTC. */
public final class SourceArchive {
    private static final FileTime SAVED = FileTime.from(Instant.parse("2024-01-01T00:00:00Z"));

    private SourceArchive() {}

    /**
     * Unpacks a tar (plain, gzip, bzip2, xz or zstd) or a zip, whatever the file is called. If the archive holds
     * nothing but one folder and desktop litter, that folder becomes {@code folder}. FIFOs and devices are left out.
     *
     * @param folder missing or empty, in a writable parent; after a failure it is as it was
     * @throws SourceException if the file is no such archive, is damaged or too large, or would write outside
     */
    public static void unpack(Path archive, Path folder) throws IOException {
        unpack(archive, folder, Limits.DEFAULT);
    }

    /** The same for a build, which gets no Git LFS pointer. Only the plugin's own modules may call this. */
    public static void unpack(Path archive, Path folder, Unpacking build) throws IOException {
        unpack(archive, folder, Limits.DEFAULT, Optional.of(build));
    }

    /** As {@link #unpack(Path, Path)}, but a single top folder stays a subfolder. */
    public static void unpackWhole(Path archive, Path folder) throws IOException {
        staged(archive, folder, Limits.DEFAULT, tree -> {
            tree.moveTo("", folder);
            return folder;
        });
    }

    /**
     * Unpacks an archive that holds nothing but one folder and desktop litter. The folder becomes a child of {@code parent}.
     *
     * @return false if a child of that name is there and not empty, and was left alone
     */
    public static boolean unpackWithTop(Path archive, Path parent) throws IOException {
        return unpackWithTop(archive, parent, Optional.empty());
    }

    /** The same for a build, which gets no Git LFS pointer. Only the plugin's own modules may call this. */
    public static boolean unpackWithTop(Path archive, Path parent, Unpacking build) throws IOException {
        return unpackWithTop(archive, parent, Optional.of(build));
    }

    private static boolean unpackWithTop(Path archive, Path parent, Optional<Unpacking> build) throws IOException {
        return staged(archive, parent.resolve("top"), Limits.DEFAULT, tree -> {
            String top = tree.top();
            if (top.isEmpty()) {
                throw new SourceException("it has no single top folder to keep; delete keep_top");
            }
            Path target = parent.resolve(RawPaths.of(top));
            boolean free = FileTrees.isFree(target);
            if (free) {
                place(tree, top, target, RawPaths.toText(top) + "/", build);
            }
            return free;
        });
    }

    /** Copies a source that is no archive into {@code folder}, with a mode and a time that do not depend on the cache. */
    public static void save(Path file, Path folder, String name) throws IOException {
        AtomicFiles.write(folder.resolve(RawPaths.of(RawPaths.fromText(name))), copy -> {
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-r--r--"));
            Files.setLastModifiedTime(copy, SAVED);
        });
    }

    static void unpack(Path archive, Path folder, Limits limits) throws IOException {
        unpack(archive, folder, limits, Optional.empty());
    }

    private static void unpack(Path archive, Path folder, Limits limits, Optional<Unpacking> build) throws IOException {
        Path target = Files.exists(folder) ? folder.toRealPath() : folder;
        staged(archive, target, limits, tree -> {
            if (!FileTrees.isFree(target)) {
                throw new SourceException(folder + " is not an empty folder");
            }
            String top = tree.top();
            boolean below = !top.isEmpty()
                    && tree.topNames().size() > 1
                    && build.filter(it -> it.staysBelow().test(RawPaths.toText(top)))
                            .isPresent();
            place(tree, below ? "" : top, target, "", build);
            return target;
        });
    }

    private static void place(TreeWriter tree, String top, Path target, String shownAs, Optional<Unpacking> build)
            throws IOException {
        if (build.isPresent()) {
            tree.dropLfsPointers(top, build.get().fromGit())
                    .forEach(name -> build.get().leftOut().accept(shownAs + name));
        }
        tree.moveTo(top, target);
    }

    private static <T> T staged(Path archive, Path beside, Limits limits, IOFunction<TreeWriter, T> placement)
            throws IOException {
        Path staging = AtomicFiles.temporarySibling(beside);
        try {
            if (!Files.isRegularFile(archive)) {
                throw new SourceException("there is no such file");
            }
            TreeWriter tree = new TreeWriter(staging, limits);
            read(archive, tree, limits);
            return placement.apply(tree);
        } catch (SourceException e) {
            throw new SourceException("Cannot unpack " + archive + ": " + e.getMessage() + ".", e);
        } finally {
            FileTrees.delete(staging);
        }
    }

    private static void read(Path archive, TreeWriter tree, Limits limits) throws IOException {
        try (InputStream in = Compression.open(archive)) {
            if (TarHeaders.isNext(in)) {
                new TarReader(in, tree).unpack();
                return;
            }
            String format = format(in);
            switch (format) {
                case ArchiveStreamFactory.TAR -> new TarReader(in, tree).unpack();
                case ArchiveStreamFactory.ZIP -> ZipReader.unpack(archive, tree, limits);
                default ->
                    throw new SourceException("expected a tar (plain, gzip, bzip2, xz or zstd) or a zip, but found "
                            + describe(format, in)
                            + "; check the source's URL, or keep the file as it is with save_as");
            }
        }
    }

    private static String format(InputStream in) {
        try {
            return ArchiveStreamFactory.detect(in);
        } catch (ArchiveException none) {
            return Compression.format(in);
        }
    }

    private static String describe(String format, InputStream in) throws IOException {
        if (!format.isEmpty()) {
            return "the format " + format;
        }
        String start = new String(in.readNBytes(40), ISO_8859_1).replaceAll("[^ -~]", ".");
        return start.isEmpty() ? "an empty file" : "content that begins \"" + start + "\"";
    }
}
