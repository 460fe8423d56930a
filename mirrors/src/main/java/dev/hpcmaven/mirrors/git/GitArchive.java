package dev.hpcmaven.mirrors.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.mirrors.download.TransferException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.eclipse.jgit.lib.ObjectLoader;

/**
 * The bytes that stand for a git tree. Locks hold their digest, so any change to them is a new {@link #RULE}.
 *
 * <p>Rule 1: an uncompressed tar with GNU long names, and everything under {@code source/} in git's own order. Names,
 * link targets and contents are git's raw bytes. Modes are 644, 755 and 777, owners are 0 and nameless, and every time
 * is the start of the year 2000. A submodule that is left out is an empty folder.
 */
public final class GitArchive implements Closeable {
    /** The version of the rule that this class follows. */
    public static final int RULE = 1;

    private static final String TOP = "source/";
    private static final FileTime TIME = FileTime.from(Instant.parse("2000-01-01T00:00:00Z"));
    private static final long MAX_GIB = 64;

    private final TarArchiveOutputStream tar;
    /** Git checks out no empty folder, so a folder is written with the first entry in it. */
    private final Set<String> folders = new HashSet<>();

    GitArchive(Path file) throws IOException {
        tar = new TarArchiveOutputStream(
                new BufferedOutputStream(Files.newOutputStream(file), 1 << 16), ISO_8859_1.name());
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
    }

    /** Adds a folder and those above it, unless they are there. The raw name is empty or ends in a slash. */
    void folder(String rawName) throws IOException {
        if (folders.add(rawName)) {
            tar.putArchiveEntry(entry(rawName, TarConstants.LF_DIR, 0755));
            tar.closeArchiveEntry();
        }
    }

    void file(String rawName, boolean executable, ObjectLoader blob) throws IOException {
        if (tar.getBytesWritten() + blob.getSize() > MAX_GIB << 30) {
            throw TransferException.permanent("the tree is larger than the limit of " + MAX_GIB + " GiB");
        }
        TarArchiveEntry entry = entry(rawName, TarConstants.LF_NORMAL, executable ? 0755 : 0644);
        entry.setSize(blob.getSize());
        tar.putArchiveEntry(entry);
        blob.copyTo(tar);
        tar.closeArchiveEntry();
    }

    void link(String rawName, String rawTarget) throws IOException {
        TarArchiveEntry entry = entry(rawName, TarConstants.LF_SYMLINK, 0777);
        entry.setLinkName(rawTarget);
        tar.putArchiveEntry(entry);
        tar.closeArchiveEntry();
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }

    private TarArchiveEntry entry(String rawName, byte type, int mode) throws IOException {
        folder(rawName.substring(0, rawName.lastIndexOf('/', rawName.length() - 2) + 1));
        TarArchiveEntry entry = new TarArchiveEntry(TOP + rawName, type);
        entry.setMode(mode);
        entry.setModTime(TIME);
        entry.setIds(0, 0);
        entry.setNames("", "");
        return entry;
    }
}
