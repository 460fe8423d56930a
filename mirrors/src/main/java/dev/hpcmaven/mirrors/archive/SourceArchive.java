package dev.hpcmaven.mirrors.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;

/** Unpacks a source archive as GNU tar or unzip would for an ordinary user with umask 022 in UTC. */
public final class SourceArchive {
    private SourceArchive() {}

    /**
     * Unpacks a tar (plain, gzip, bzip2, xz or zstd) or a zip, whatever the file is called. If the archive holds
     * nothing but one folder, that folder becomes {@code folder}. FIFOs and devices are left out.
     *
     * @param folder missing or empty, in a writable parent; after a failure it is as it was
     * @throws SourceException if the file is no such archive, is damaged or too large, or would write outside
     */
    public static void unpack(Path archive, Path folder) throws IOException {
        unpack(archive, folder, Limits.DEFAULT);
    }

    static void unpack(Path archive, Path folder, Limits limits) throws IOException {
        Path target = Files.exists(folder) ? folder.toRealPath() : folder;
        Path staging = AtomicFiles.temporarySibling(target);
        try {
            if (!Files.isRegularFile(archive)) {
                throw new SourceException("there is no such file");
            }
            if (Files.exists(target, NOFOLLOW_LINKS)
                    && !(Files.isDirectory(target) && FileTrees.children(target).isEmpty())) {
                throw new SourceException(folder + " is not an empty folder");
            }
            TreeWriter tree = new TreeWriter(staging, limits);
            read(archive, tree, limits);
            tree.moveTo(target);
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
                            + describe(format, in) + "; check the source's URL");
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
