package dev.hpcmaven.bundles.relocation;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The filler in a work root: letters that no build system minds and no honest file holds. */
final class Padding {
    private static final String UNIT = "_zpadq";
    /** A compiler that cuts a string up stores it in pieces of a machine word or more. */
    private static final int FRAGMENT = 8;

    private static final int CONTEXT = 40;
    private static final List<String> FRAGMENTS = IntStream.range(0, UNIT.length())
            .mapToObj(start -> UNIT.repeat(3).substring(start, start + FRAGMENT))
            .toList();

    private Padding() {}

    static String of(int length) {
        String filler = UNIT.repeat(length / UNIT.length() + 1);
        return filler.substring(filler.length() - length);
    }

    /** A printable excerpt around the first fragment of padding, if there is one. */
    static Optional<String> find(InputStream in) throws IOException {
        String carried = "";
        for (String chunk = Chunks.next(in); !chunk.isEmpty(); chunk = Chunks.next(in)) {
            String text = carried + chunk;
            Optional<String> excerpt = find(text);
            if (excerpt.isPresent()) {
                return excerpt;
            }
            carried = text.substring(Math.max(0, text.length() - CONTEXT));
        }
        return Optional.empty();
    }

    static Optional<String> find(String text) {
        return FRAGMENTS.stream()
                .map(text::indexOf)
                .filter(at -> at >= 0)
                .min(Comparator.naturalOrder())
                .map(at -> text.substring(Math.max(0, at - CONTEXT), Math.min(text.length(), at + CONTEXT))
                        .replaceAll("[^ -~]", "."));
    }
}
