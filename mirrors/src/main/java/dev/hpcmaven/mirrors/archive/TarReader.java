package dev.hpcmaven.mirrors.archive;

import static dev.hpcmaven.mirrors.archive.TarHeaders.BLOCK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.archive.Entry.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveSparseEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveStructSparse;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.IOUtils;

/**
 * Walks the blocks of a tar stream.
 *
 * <p>The library decodes each header, but its {@code TarArchiveInputStream} will not do: it loses pax names that are
 * not UTF-8, takes a cut-off header for the end, reads names of any length into memory and misreads some sparse files.
 */
final class TarReader {
    private static final int MAX_HEADER_BYTES = 16 << 20;
    private static final int MAX_HEADERS_IN_A_ROW = 1000;

    private final InputStream in;
    private final TreeWriter tree;
    private final Map<String, String> global = new HashMap<>();
    private final byte[] buffer = new byte[Compression.BUFFER];
    /** Bytes of the current member that have not been read. */
    private long left;

    TarReader(InputStream in, TreeWriter tree) {
        this.in = in;
        this.tree = tree;
    }

    void unpack() throws IOException {
        Map<String, String> values = new HashMap<>();
        int extensions = 0;
        for (byte[] block = in.readNBytes(BLOCK); !isEnd(block); block = in.readNBytes(BLOCK)) {
            TarArchiveEntry header = TarHeaders.parse(block);
            if (readExtension(header, values)) {
                extensions++;
            } else {
                global.forEach(values::putIfAbsent);
                values.values().removeIf(String::isEmpty);
                readMember(header, values);
                values.clear();
                extensions = 0;
            }
            if (extensions > MAX_HEADERS_IN_A_ROW) {
                throw new SourceException(Compression.damage("it has headers without end"));
            }
        }
        if (!values.isEmpty()) {
            throw truncated();
        }
        // A compressor checks its checksum only at the end of the stream, which follows the padding.
        IOUtils.skip(in, MAX_HEADER_BYTES);
    }

    private static boolean isEnd(byte[] block) {
        return Arrays.equals(block, new byte[block.length]);
    }

    /** Reads a header that describes the next member; false if this is a member itself. */
    private boolean readExtension(TarArchiveEntry header, Map<String, String> values) throws IOException {
        if (header.isGNULongNameEntry()) {
            values.putIfAbsent("path", text(header).split("\0", 2)[0]);
        } else if (header.isGNULongLinkEntry()) {
            values.putIfAbsent("linkpath", text(header).split("\0", 2)[0]);
        } else if (header.isPaxHeader()) {
            TarHeaders.addPaxRecords(text(header), values);
        } else if (header.isGlobalPaxHeader()) {
            TarHeaders.addPaxRecords(text(header), global);
        } else if (header.getLinkFlag() == 'V') {
            text(header); // A volume label.
        } else {
            return false;
        }
        return true;
    }

    private void readMember(TarArchiveEntry header, Map<String, String> values) throws IOException {
        String name = values.getOrDefault("GNU.sparse.name", values.getOrDefault("path", header.getName()));
        String target = values.getOrDefault("linkpath", header.getLinkName());
        String mtime = values.get("mtime");
        FileTime time = mtime == null ? header.getLastModifiedTime() : TarHeaders.time(mtime);
        // Some programs give folders and hard links a size, but no data.
        boolean hasData = header.getLinkFlag() != TarConstants.LF_DIR && !header.isLink();
        long stored = hasData ? number(values, "size", header.getSize()) : 0;
        long size = number(values, "GNU.sparse.size", header.isOldGNUSparse() ? header.getRealSize() : stored);
        Kind kind = kind(header, name);
        Entry entry = new Entry(kind, name, header.getMode(), time, kind == Kind.FILE ? size : 0, target);
        if (header.getLinkFlag() == TarConstants.LF_MULTIVOLUME) {
            throw entry.refused("continues a file from another volume; join the volumes first");
        }

        left = stored;
        List<TarArchiveStructSparse> pieces = pieces(header, values);
        tree.add(entry, file -> write(entry, pieces, file));
        if (left > MAX_HEADER_BYTES) {
            throw entry.refused("holds data that belongs to no file");
        }
        read((int) (left + padding(stored)));
    }

    private static Kind kind(TarArchiveEntry header, String name) {
        return switch (header.getLinkFlag()) {
            case TarConstants.LF_LINK -> Kind.HARD_LINK;
            case TarConstants.LF_SYMLINK -> Kind.SYMLINK;
            case TarConstants.LF_CHR, TarConstants.LF_BLK, TarConstants.LF_FIFO -> Kind.SPECIAL;
            case TarConstants.LF_DIR, 'D' -> Kind.FOLDER;
            default -> name.endsWith("/") ? Kind.FOLDER : Kind.FILE;
        };
    }

    /** Where in the file the stored bytes go: one piece, unless the file is sparse. */
    private List<TarArchiveStructSparse> pieces(TarArchiveEntry header, Map<String, String> values) throws IOException {
        List<TarArchiveStructSparse> pieces = new ArrayList<>();
        if (header.isOldGNUSparse()) {
            pieces.addAll(header.getSparseHeaders());
            boolean more = header.isExtended();
            for (int bytes = 0; more; bytes += BLOCK) {
                checkHeaderSize(bytes);
                TarArchiveSparseEntry next = new TarArchiveSparseEntry(read(BLOCK));
                pieces.addAll(next.getSparseHeaders());
                more = next.isExtended();
            }
            return pieces;
        }
        String map = "1".equals(values.get("GNU.sparse.major")) ? mapBeforeData() : values.get("GNU.sparse.map");
        if (map == null) {
            return List.of(new TarArchiveStructSparse(0, left));
        }
        String[] numbers = map.split(",");
        for (int i = 0; i + 1 < numbers.length; i += 2) {
            pieces.add(new TarArchiveStructSparse(TarHeaders.number(numbers[i]), TarHeaders.number(numbers[i + 1])));
        }
        return pieces;
    }

    /** Sparse format 1.0: whole blocks that hold a count and then that many offsets and lengths, one to a line. */
    private String mapBeforeData() throws IOException {
        StringBuilder text = new StringBuilder();
        long lines = 0;
        long wanted = 1;
        while (lines < wanted) {
            checkHeaderSize(text.length());
            if (left < BLOCK) {
                throw truncated();
            }
            left -= BLOCK;
            String block = new String(read(BLOCK), ISO_8859_1);
            if (text.isEmpty()) {
                wanted += 2 * TarHeaders.number(block.split("\n", 2)[0]);
            }
            lines += block.chars().filter(c -> c == '\n').count();
            text.append(block);
        }
        return text.toString().lines().limit(wanted).skip(1).collect(joining(","));
    }

    private void write(Entry entry, List<TarArchiveStructSparse> pieces, FileChannel file) throws IOException {
        long end = 0;
        for (TarArchiveStructSparse piece : pieces) {
            long length = piece.getNumbytes();
            if (length == 0) {
                continue;
            }
            if (length > left || piece.getOffset() < end || piece.getOffset() > entry.size() - length) {
                throw entry.refused("has a sparse map that does not fit its size");
            }
            left -= length;
            end = piece.getOffset() + length;
            for (long at = piece.getOffset(); at < end; ) {
                int count = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, end - at));
                if (count == 0) {
                    throw truncated();
                }
                for (ByteBuffer bytes = ByteBuffer.wrap(buffer, 0, count); bytes.hasRemaining(); ) {
                    at += file.write(bytes, at);
                }
            }
        }
        if (end < entry.size()) {
            file.write(ByteBuffer.allocate(1), entry.size() - 1);
        }
    }

    private String text(TarArchiveEntry header) throws IOException {
        checkHeaderSize(header.getSize());
        int size = (int) header.getSize();
        return new String(read(size + padding(size)), 0, size, ISO_8859_1);
    }

    private byte[] read(int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw truncated();
        }
        return bytes;
    }

    private static long number(Map<String, String> values, String key, long otherwise) throws SourceException {
        String value = values.get(key);
        return value == null ? otherwise : TarHeaders.number(value);
    }

    private static int padding(long size) {
        return Math.floorMod(-size, BLOCK);
    }

    private static void checkHeaderSize(long size) throws SourceException {
        if (size > MAX_HEADER_BYTES) {
            throw new SourceException("it has a header over the limit of " + (MAX_HEADER_BYTES >> 20) + " MB");
        }
    }

    private static SourceException truncated() {
        return new SourceException(Compression.damage("it ends inside an entry"));
    }
}
