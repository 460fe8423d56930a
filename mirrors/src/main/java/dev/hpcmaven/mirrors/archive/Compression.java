package dev.hpcmaven.mirrors.archive;

import dev.hpcmaven.mirrors.SourceException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Reads a file that may be compressed with gzip, bzip2, xz or zstd, in one stream or several. */
public final class Compression {
    static final int BUFFER = 1 << 16;

    private Compression() {}

    /**
     * The file's bytes, decompressed if need be. The stream is buffered and supports {@code mark}. Damage is thrown as
     * a {@link SourceException} whose message is a clause, for the caller to put the file's name before.
     */
    public static InputStream open(Path file) throws IOException {
        InputStream raw = new BufferedInputStream(Files.newInputStream(file), BUFFER);
        try {
            // A plain tar begins with a file name, which can look like any magic number.
            return TarHeaders.isNext(raw) ? raw : new BufferedInputStream(explained(decompressed(raw)), BUFFER);
        } catch (IOException e) {
            raw.close();
            throw damaged(e);
        }
    }

    /** The next bytes of a stream, which stay unread. */
    static byte[] peek(InputStream in, int count) throws IOException {
        in.mark(count);
        byte[] bytes = in.readNBytes(count);
        in.reset();
        return bytes;
    }

    /** Turns the errors of a decoder into the user's terms, and so keeps them apart from a full disk. */
    static InputStream explained(InputStream decoder) {
        return new ProxyInputStream(decoder) {
            @Override
            protected void handleIOException(IOException e) throws IOException {
                throw damaged(e);
            }
        };
    }

    static SourceException damaged(Exception cause) {
        if (cause.getCause() instanceof MemoryLimitException memory) {
            return damaged(memory);
        }
        if (cause instanceof MemoryLimitException || cause instanceof org.tukaani.xz.MemoryLimitException) {
            return new SourceException(
                    "decompressing it takes over half of Java's heap; raise -Xmx in MAVEN_OPTS", cause);
        }
        return new SourceException(damage(Objects.requireNonNullElse(cause.getMessage(), "it ends too early")), cause);
    }

    static String damage(String detail) {
        return "it is truncated or damaged (" + detail + "); get a complete copy and pin that";
    }

    private static InputStream decompressed(InputStream raw) throws IOException {
        String format = format(raw);
        int memoryKiB = (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2 / 1024);
        // BSD tar pads its output with zeros, which gzip and bzip2 ignore but the factory's streams refuse.
        return switch (format) {
            case CompressorStreamFactory.GZIP -> new GZIPInputStream(raw, BUFFER);
            case CompressorStreamFactory.BZIP2 -> new Bzip2Streams(raw);
            case CompressorStreamFactory.XZ, CompressorStreamFactory.ZSTANDARD ->
                new CompressorStreamFactory(true, memoryKiB).createCompressorInputStream(format, raw);
            default -> raw;
        };
    }

    /** The library's name for the compression that the stream begins with, or "". */
    static String format(InputStream in) {
        try {
            return CompressorStreamFactory.detect(in);
        } catch (CompressorException none) {
            return "";
        }
    }

    /** Consecutive bzip2 streams, up to the first bytes that do not begin another. */
    private static final class Bzip2Streams extends InputStream {
        private final InputStream raw;
        private InputStream current = nullInputStream();

        Bzip2Streams(InputStream raw) {
            this.raw = raw;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = current.read(buffer, offset, length);
            while (count < 0 && format(raw).equals(CompressorStreamFactory.BZIP2)) {
                current = new BZip2CompressorInputStream(CloseShieldInputStream.wrap(raw));
                count = current.read(buffer, offset, length);
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            raw.close();
        }
    }
}
