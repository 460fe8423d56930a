package dev.hpcmaven.mirrors.archive;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.attribute.FileTime;

/**
 * One member of an archive, whatever the format.
 *
 * @param name raw, as the archive spells it, and so not yet safe to use
 * @param size of a file once unpacked; otherwise 0
 * @param target the raw name that a link points to; otherwise empty
 */
record Entry(Kind kind, String name, int mode, FileTime time, long size, String target) {
    enum Kind {
        FILE,
        FOLDER,
        SYMLINK,
        HARD_LINK,
        /** A FIFO or device. */
        SPECIAL
    }

    /** Writes the bytes of a file entry. Can be used once, and only before the next entry is read. */
    @FunctionalInterface
    interface Content {
        void writeTo(FileChannel file) throws IOException;
    }

    SourceException refused(String reason) {
        return new SourceException("entry '" + RawPaths.toText(name) + "' " + reason);
    }
}
