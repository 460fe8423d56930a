package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.importers.python.Repeated;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A recipe's looks at the file system. Each becomes a {@code find} step, and what depends on it gets that step's name. */
final class Searches {
    private static final String REASON = "a setting that depends on which files exist is not supported";
    private static final int MAX_CASES = 8;

    /** The start of a hole for a loop's current match. */
    private static final String CURRENT = Py.OPEN + "each.";

    /** The end of a hole for a match that may have folders in it. */
    private static final String DEEP = ".deep" + Py.CLOSE;

    /**
     * @param found where it has a match
     * @param made where it is made at all
     * @param loop the search whose matches it is repeated for, or empty
     */
    private record Search(String name, Guard found, Guard made, String loop) {}

    /** One outcome of searches, with the names of those that match and of those that do not. */
    record Case(List<Guard> answers, List<String> found, List<String> missing) {
        /** What is left of a guard in this case. */
        Guard narrow(Guard guard) {
            return answers.stream().reduce(guard, Unknowns::given);
        }
    }

    private final Evaluation evaluation;
    private final Map<Guard.Question, Search> searches = new LinkedHashMap<>();

    /** The paths that are asked for outside the phases, where no step can look. */
    private final Map<Guard.Question, String> unanswered = new LinkedHashMap<>();

    private String loop = "";

    Searches(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    /** The search whose matches the current statement is repeated for, or empty. */
    String loop() {
        return loop;
    }

    /** Where a path exists. {@code type} is that of a {@code find} step, or empty. */
    Guard exists(String path, String type) {
        if (path.contains("*") || !evaluation.actions().isOpen()) {
            Guard found = evaluation.conditions().unknowns().ask(REASON);
            unanswered.put(found.question(), path);
            return found;
        }
        return search(path, type).found();
    }

    /** What is left of a guard if {@code path} exists. */
    Guard givenThatExists(Guard guard, String path) {
        return evaluation.conditions().unknowns().in(guard).stream()
                .filter(question -> path.equals(unanswered.get(question)))
                .map(question -> question.is(i -> i == 0))
                .reduce(guard, Unknowns::given);
    }

    /** The matches of a pattern, as it spells them or, if {@code bare}, without its folder. */
    PyList matches(String pattern, String type, boolean bare) {
        if (pattern.matches("(?s).*([?\\[].*|/)")) {
            throw PyException.unsupported("this file pattern");
        }
        Search search = search(pattern, type);
        PyList list = new PyList(PyList.Kind.LIST);
        if (!pattern.contains("*")) {
            list.add(search.found(), pattern);
            return list;
        }
        int start = pattern.lastIndexOf('/', pattern.indexOf('*')) + 1;
        String end = search.name() + (pattern.indexOf('/', start) < 0 ? String.valueOf(Py.CLOSE) : DEEP);
        list.add(search.found(), new Matches(search.name(), bare ? "" : pattern.substring(0, start), end));
        return list;
    }

    private Search search(String pattern, String type) {
        Unknowns unknowns = evaluation.conditions().unknowns();
        Search search = new Search(
                name(pattern),
                unknowns.ask(REASON),
                unknowns.forget(evaluation.in().path()),
                loop);
        evaluation.actions().find(pattern, type, search.name());
        searches.put(search.found().question(), search);
        return search;
    }

    private String name(String pattern) {
        String last = Output.HOLE
                .matcher(pattern.substring(pattern.lastIndexOf('/') + 1))
                .replaceAll("");
        String word = last.replaceAll("\\W+", "_").replaceAll("^[\\d_]+|_+$", "");
        String stem = word.isEmpty() ? "files" : last.contains("*") ? word + "_files" : word;
        String name = stem;
        for (int i = 2; isTaken(name); i++) {
            name = stem + "_" + i;
        }
        return name;
    }

    private boolean isTaken(String name) {
        return name.matches("output\\d+")
                || searches.values().stream().anyMatch(it -> it.name().equals(name));
    }

    boolean decide(Guard guard) {
        return evaluation.conditions().unknowns().in(guard).stream().anyMatch(searches::containsKey);
    }

    /**
     * Splits the guard of a step into parts that a gate and a condition can say, each with its case. A search that is made
     * in a loop tells nothing to a step outside it.
     */
    List<Guarded<Case>> split(Guard guard, String within) {
        List<Guarded<Case>> parts = new ArrayList<>();
        split(guard, new Case(List.of(), List.of(), List.of()), within, parts);
        return parts;
    }

    private void split(Guard guard, Case sofar, String within, List<Guarded<Case>> parts) {
        if (parts.size() > MAX_CASES) {
            throw PyException.unsupported("a step that depends on so many files");
        }
        Optional<Search> next = evaluation.conditions().unknowns().in(guard).stream()
                .flatMap(question -> Stream.ofNullable(searches.get(question)))
                .filter(it -> it.loop().isEmpty() || it.loop().equals(within))
                .findFirst();
        if (next.isEmpty()) {
            parts.addAll(guard.never() ? List.of() : List.of(new Guarded<>(guard, sofar)));
            return;
        }
        Search search = next.get();
        List<Guard> yes = plus(sofar.answers(), search.found());
        List<Guard> no = plus(sofar.answers(), search.found().not());
        Guard without = Unknowns.given(guard, search.found().not());
        split(
                Unknowns.given(guard, search.found()).and(search.made()),
                new Case(yes, plus(sofar.found(), search.name()), sofar.missing()),
                within,
                parts);
        split(
                without.and(search.made()),
                new Case(no, sofar.found(), plus(sofar.missing(), search.name())),
                within,
                parts);
        split(without.and(search.made().not()), new Case(no, sofar.found(), sofar.missing()), within, parts);
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    /** A text of a step that is repeated for the matches of {@code loop}. */
    static String inLoop(String text, String loop) {
        return loop.isEmpty()
                ? text
                : text.replaceAll(Pattern.quote(CURRENT + loop) + "\\b", Py.OPEN + "capture." + loop);
    }

    /** With only such holes for matches as a descriptor has look-ups for. */
    static String asLookups(String text) {
        if (text.contains(CURRENT)) {
            throw PyException.unsupported("a file's name outside the loop that finds it");
        }
        return text.replace(DEEP, String.valueOf(Py.CLOSE));
    }

    /** The part of a path after its last slash, given as if its holes had none. */
    static String lastName(String part) {
        return part.contains(DEEP)
                ? part.substring(part.lastIndexOf(Py.OPEN, part.lastIndexOf(DEEP)))
                        .replace(DEEP, ".name" + Py.CLOSE)
                : part;
    }

    private final class Matches implements Repeated {
        private final String name;
        private final String folder;
        private final String end;

        Matches(String name, String folder, String end) {
            this.name = name;
            this.folder = folder;
            this.end = end;
        }

        @Override
        public String kind() {
            return "the files that a search finds";
        }

        @Override
        public void repeat(Consumer<Object> body) {
            if (!loop.isEmpty()) {
                throw PyException.unsupported("a loop over files within another");
            }
            loop = name;
            try {
                body.accept(folder + CURRENT + end);
            } finally {
                loop = "";
            }
        }

        @Override
        public Object first() {
            return folder + Py.OPEN + "capture." + end;
        }
    }
}
