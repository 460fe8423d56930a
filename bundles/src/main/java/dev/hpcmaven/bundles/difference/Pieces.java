package dev.hpcmaven.bundles.difference;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts content into lines, or into the strings or other data between its NULs, as it is read. */
final class Pieces {
    /** Raw text and where it starts. A line includes its line feed. */
    record Piece(String text, long offset, long line) {}

    enum Kind {
        LINES,
        STRINGS,
        /** What {@link #STRINGS} leaves out, apart from NULs. */
        DATA
    }

    /** Longer lines and strings are cut up. */
    static final int LONGEST = Slice.BLOCK;

    /** Data holds short runs of letters by chance. The fewer NULs mark a string's ends, the longer it must be. */
    private static final Pattern STRING = Pattern.compile(
            "(?<![\\t\\n\\r -~])(?:^[A-Za-z0-9/][\\w./: -]{2,}+\\z|[\\t\\n\\r -~]{8,}+\\z|[\\t\\n\\r -~]{16,}+)");

    private final Slice content;
    private final Kind kind;
    private final Deque<Piece> ready = new ArrayDeque<>();
    private long offset;
    private long line;

    /** Starts at {@code offset}, which is in line {@code line}. */
    Pieces(Slice content, Kind kind, long offset, long line) {
        this.content = content;
        this.kind = kind;
        this.offset = offset;
        this.line = line;
    }

    /** Null at the end. */
    @Nullable
    Piece next() throws IOException {
        while (ready.isEmpty() && offset < content.size()) {
            readBlock();
        }
        return ready.poll();
    }

    void putBack(List<Piece> pieces) {
        for (int i = pieces.size() - 1; i >= 0; i--) {
            ready.addFirst(pieces.get(i));
        }
    }

    private void readBlock() throws IOException {
        String block = content.raw(offset, LONGEST);
        char separator = kind == Kind.LINES ? '\n' : '\0';
        int start = 0;
        for (int end = block.indexOf(separator); end >= 0; end = block.indexOf(separator, start)) {
            add(block.substring(start, kind == Kind.LINES ? end + 1 : end), offset + start);
            start = end + 1;
            line++;
        }
        if (start == 0) {
            add(block, offset);
            start = block.length();
        }
        offset += start;
    }

    private void add(String text, long at) {
        if (text.isEmpty()) {
            return;
        }
        if (kind == Kind.LINES) {
            ready.add(new Piece(text, at, line));
            return;
        }
        int done = 0;
        for (Matcher string = STRING.matcher(text); string.find(); done = string.end()) {
            offer(Kind.DATA, text.substring(done, string.start()), at + done);
            offer(Kind.STRINGS, string.group(), at + string.start());
        }
        offer(Kind.DATA, text.substring(done), at + done);
    }

    private void offer(Kind found, String text, long at) {
        if (found == kind && !text.isEmpty()) {
            ready.add(new Piece(text, at, line));
        }
    }
}
