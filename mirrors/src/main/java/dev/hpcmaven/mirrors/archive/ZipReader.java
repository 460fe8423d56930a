package dev.hpcmaven.mirrors.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.archive.Entry.Kind;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.X000A_NTFS;
import org.apache.commons.compress.archivers.zip.X5455_ExtendedTimestamp;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipUtil;
import org.apache.commons.io.IOUtils;

/** Reads a zip through its central directory, the only place that holds Unix modes and marks symlinks. */
final class ZipReader {
    private static final int DOS_TIME_OFFSET = 10;

    private final ZipFile zip;
    private final FileChannel headers;
    private final byte[] buffer = new byte[Compression.BUFFER];

    private ZipReader(ZipFile zip, FileChannel headers) {
        this.zip = zip;
        this.headers = headers;
    }

    static void unpack(Path archive, TreeWriter tree, Limits limits) throws IOException {
        try (FileChannel channel = FileChannel.open(archive);
                ZipFile zip = open(channel)) {
            List<ZipArchiveEntry> members = Collections.list(zip.getEntries());
            limits.checkEntries(members.size());
            long total = 0;
            for (ZipArchiveEntry member : members) {
                total = limits.addSize(total, member.getSize());
            }
            ZipReader reader = new ZipReader(zip, channel);
            for (ZipArchiveEntry member : members) {
                tree.add(reader.entry(member), file -> reader.copy(member, Channels.newOutputStream(file)));
            }
        }
    }

    private static ZipFile open(FileChannel channel) throws SourceException {
        try {
            return ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setCharset(ISO_8859_1)
                    .get();
        } catch (IOException e) {
            throw new SourceException(Compression.damage("the zip's list of entries cannot be read"), e);
        }
    }

    private Entry entry(ZipArchiveEntry member) throws IOException {
        Kind kind = member.isDirectory() ? Kind.FOLDER : member.isUnixSymlink() ? Kind.SYMLINK : Kind.FILE;
        int mode = member.getUnixMode() & UnixStat.PERM_MASK;
        if (mode == 0) {
            mode = kind == Kind.FOLDER ? UnixStat.DEFAULT_DIR_PERM : UnixStat.DEFAULT_FILE_PERM;
        }
        ByteArrayOutputStream target = new ByteArrayOutputStream();
        // An overlong target stays empty, and is refused as such.
        if (kind == Kind.SYMLINK && member.getSize() < TreeWriter.PATH_MAX) {
            copy(member, target);
        }
        long size = kind == Kind.FILE ? member.getSize() : 0;
        return new Entry(kind, name(member), mode, time(member), size, target.toString(ISO_8859_1));
    }

    private static String name(ZipArchiveEntry member) {
        boolean raw = member.getNameSource() == ZipArchiveEntry.NameSource.NAME;
        return raw ? member.getName() : RawPaths.fromText(member.getName());
    }

    /** The UTC time of an extra field, or else the DOS time taken as UTC. */
    private FileTime time(ZipArchiveEntry member) throws IOException {
        // The library gives the DOS time only after a lossy trip through the default time zone and calendar.
        ByteBuffer field = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        headers.read(field, member.getLocalHeaderOffset() + DOS_TIME_OFFSET);
        long dos = Integer.toUnsignedLong(field.getInt(0));
        // Where that trip ends outside the DOS range, it also makes up extra fields to hold the result.
        long local = ZipUtil.dosToJavaTime(dos);
        Predicate<FileTime> stored = time -> time != null && (ZipUtil.isDosTime(local) || time.toMillis() != local);

        if (member.getExtraField(X000A_NTFS.HEADER_ID) instanceof X000A_NTFS ntfs
                && stored.test(ntfs.getModifyFileTime())) {
            return ntfs.getModifyFileTime();
        }
        if (member.getExtraField(X5455_ExtendedTimestamp.HEADER_ID) instanceof X5455_ExtendedTimestamp unix
                && stored.test(unix.getModifyFileTime())) {
            return unix.getModifyFileTime();
        }
        return FileTime.from(LocalDateTime.of(1980, 1, 1, 0, 0)
                .plusYears(dos >> 25)
                .plusMonths((dos >> 21 & 15) - 1)
                .plusDays((dos >> 16 & 31) - 1)
                .plusHours(dos >> 11 & 31)
                .plusMinutes(dos >> 5 & 63)
                .plusSeconds((dos & 31) * 2)
                .toInstant(ZoneOffset.UTC));
    }

    private void copy(ZipArchiveEntry member, OutputStream out) throws IOException {
        String entry = "entry '" + RawPaths.toText(name(member)) + "'";
        if (!zip.canReadEntryData(member)) {
            throw new SourceException(entry + " is encrypted or has an unknown compression; pack it as a plain zip");
        }
        try (CheckedInputStream in = new CheckedInputStream(content(member), new CRC32())) {
            long size = IOUtils.copyLarge(in, out, 0, member.getSize(), buffer);
            if (size != member.getSize() || in.read() >= 0 || in.getChecksum().getValue() != member.getCrc()) {
                throw new SourceException(Compression.damage(entry + " has a wrong size or checksum"));
            }
        }
    }

    private InputStream content(ZipArchiveEntry member) throws SourceException {
        try {
            return Compression.explained(zip.getInputStream(member));
        } catch (IOException e) {
            throw Compression.damaged(e);
        }
    }
}
