package dev.hpcmaven.mirrors.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.mirrors.SourceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.apache.commons.compress.archivers.zip.ZipEncoding;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;

/** Decodes tar header blocks and pax records, keeping names raw. */
final class TarHeaders {
    static final int BLOCK = 512;
    private static final ZipEncoding RAW = ZipEncodingHelper.getZipEncoding(ISO_8859_1);
    private static final Pattern RECORD_START = Pattern.compile("(\\d{1,8}) ([^=]+)=");
    private static final Pattern SECONDS = Pattern.compile("(-?)(\\d{1,15})(?:\\.(\\d*))?");

    private TarHeaders() {}

    /** Whether a header comes next. A v7 tar has no magic number, so the checksum decides. */
    static boolean isNext(InputStream in) throws IOException {
        return isHeader(Compression.peek(in, BLOCK));
    }

    static TarArchiveEntry parse(byte[] block) throws IOException {
        if (!isHeader(block)) {
            throw new SourceException(Compression.damage("a tar header is cut off or has a wrong checksum"));
        }
        try {
            return new TarArchiveEntry(block, RAW, false);
        } catch (IOException e) {
            throw Compression.damaged(e);
        }
    }

    /** Adds the records of a pax header to {@code values}. */
    static void addPaxRecords(String records, Map<String, String> values) throws SourceException {
        Matcher start = RECORD_START.matcher(records);
        StringJoiner sparseMap = new StringJoiner(",");
        int at = 0;
        while (at < records.length() && records.charAt(at) != 0) {
            int end = start.region(at, records.length()).lookingAt() ? at + Integer.parseInt(start.group(1)) : -1;
            if (end < 0 || end <= start.end() || end > records.length()) {
                throw new SourceException(Compression.damage("a pax header is malformed"));
            }
            String value = records.substring(start.end(), end - 1);
            switch (start.group(2)) {
                // Sparse format 0.0 repeats these two keys; 0.1 lists the same numbers under one.
                case "GNU.sparse.offset", "GNU.sparse.numbytes" -> sparseMap.add(value);
                case "path", "linkpath", "size", "mtime", "GNU.sparse.name", "GNU.sparse.map", "GNU.sparse.major" ->
                    values.put(start.group(2), value);
                case "GNU.sparse.size", "GNU.sparse.realsize" -> values.put("GNU.sparse.size", value);
                default -> {} // Owners, extended attributes and comments are not restored.
            }
            at = end;
        }
        if (sparseMap.length() > 0) {
            values.put("GNU.sparse.map", sparseMap.toString());
        }
    }

    static long number(String text) throws SourceException {
        if (!text.matches("\\d{1,18}")) {
            throw new SourceException(Compression.damage("a size or offset is not a number"));
        }
        return Long.parseLong(text);
    }

    static FileTime time(String seconds) throws SourceException {
        Matcher parts = SECONDS.matcher(seconds);
        if (!parts.matches()) {
            throw new SourceException(Compression.damage("a time is not a number"));
        }
        String nanos = (Objects.requireNonNullElse(parts.group(3), "") + "000000000").substring(0, 9);
        int sign = parts.group(1).isEmpty() ? 1 : -1;
        return FileTime.from(
                Instant.ofEpochSecond(sign * Long.parseLong(parts.group(2)), sign * Long.parseLong(nanos)));
    }

    private static boolean isHeader(byte[] block) {
        try {
            return block.length == BLOCK && TarUtils.verifyCheckSum(block);
        } catch (IllegalArgumentException notOctal) {
            return false;
        }
    }
}
