package dev.hpcmaven.mirrors.archive;

import dev.hpcmaven.mirrors.SourceException;
import org.apache.commons.io.FileUtils;

/** How much one archive may unpack to. */
record Limits(long bytes, int entries) {
    /** LLVM has under 200,000 entries, and the CUDA toolkit under 10 GiB. */
    static final Limits DEFAULT = new Limits(64L << 30, 1_000_000);

    /** Returns {@code total + size}, if that is allowed. */
    long addSize(long total, long size) throws SourceException {
        if (size < 0 || size > bytes - total) {
            throw new SourceException(
                    "it unpacks to more than the limit of " + FileUtils.byteCountToDisplaySize(bytes));
        }
        return total + size;
    }

    void checkEntries(int count) throws SourceException {
        if (count > entries) {
            throw new SourceException("it has more than the limit of " + entries + " entries");
        }
    }
}
