package dev.hpcmaven.mirrors.patch;

import dev.hpcmaven.mirrors.SourceException;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.util.ArrayList;
import java.util.List;

/** A cursor over the lines of a patch file. */
final class PatchText {
    private final List<String> lines;
    private int position;
    private boolean crlf;

    PatchText(String text) {
        // Editors and web pages drop the last newline.
        lines = split(text.isEmpty() || text.endsWith("\n") ? text : text + "\n");
    }

    /** Lines with their endings. Only LF ends a line. */
    static List<String> split(String text) {
        List<String> lines = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int newline = text.indexOf('\n', start);
            int end = newline < 0 ? text.length() : newline + 1;
            lines.add(text.substring(start, end));
            start = end;
        }
        return lines;
    }

    /** The line without its LF or CRLF. */
    static String chomp(String line) {
        return line.substring(0, line.length() - (line.endsWith("\r\n") ? 2 : line.endsWith("\n") ? 1 : 0));
    }

    boolean atEnd() {
        return position >= lines.size();
    }

    /** The number of the next line. */
    int number() {
        return position + 1;
    }

    /** The next line without its ending; empty at the end. */
    String peek() {
        return peek(0);
    }

    String peek(int ahead) {
        return position + ahead < lines.size() ? chomp(lines.get(position + ahead)) : "";
    }

    /**
     * Takes a line that diff itself wrote. It ends in CRLF only if the patch was converted, and then the CRs of the
     * lines that follow are not the patched file's either.
     */
    String header() {
        crlf = lines.get(position).endsWith("\r\n");
        return chomp(lines.get(position++));
    }

    /** Takes a line of a hunk, less its first {@code marker} characters, and a "\ No newline" line after it. */
    String body(int marker) {
        String line = lines.get(position++);
        String text = line.substring(Math.min(marker, chomp(line).length()));
        if (crlf) {
            text = chomp(text) + "\n";
        }
        if (peek().startsWith("\\")) {
            position++;
            return text.substring(0, text.length() - 1);
        }
        return text;
    }

    SourceException unexpected(String expected) {
        String found = atEnd() ? "the end of the patch" : show(peek());
        return new SourceException("line " + number() + ": expected " + expected + ", but found " + found
                + ". The patch is cut off or was edited by hand; make it again with diff -u or git diff.");
    }

    /** A line as a message quotes it. */
    static String show(String line) {
        String text = RawPaths.toText(chomp(line)).replace("\t", "\\t").replaceAll("\\p{Cntrl}", "?");
        return '"' + (text.length() > 200 ? text.substring(0, 200) + "..." : text) + '"';
    }
}
