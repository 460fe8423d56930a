package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Matches a recipe's regular expressions against texts that are known at the import. */
final class Regexes {
    /** A pattern can take time that is exponential in the text's length. */
    private static final int MAX_READS = 1_000_000;

    private Regexes() {}

    /** For each match, its start, its end and its groups. With {@code anchored}, only a match at the start counts. */
    static PyList matches(String python, String text, boolean anchored) {
        Matcher matcher = Filters.compile(python).matcher(new Counted(text));
        Stream<MatchResult> results =
                anchored ? Stream.<MatchResult>of(matcher).filter(any -> matcher.lookingAt()) : matcher.results();
        return PyList.of(results.map(match -> PyList.tuple(
                        (long) match.start(),
                        (long) match.end(),
                        PyList.of(
                                PyList.Kind.TUPLE,
                                IntStream.rangeClosed(0, match.groupCount())
                                        .mapToObj(i -> Objects.<Object>requireNonNullElse(match.group(i), Py.NONE))
                                        .toList())))
                .toList());
    }

    private static final class Counted implements CharSequence {
        private final String text;
        private int reads;

        Counted(String text) {
            this.text = text;
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            if (++reads > MAX_READS) {
                throw PyException.unsupported("a regular expression that takes so long");
            }
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
