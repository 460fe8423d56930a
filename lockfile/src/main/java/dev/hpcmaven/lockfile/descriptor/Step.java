package dev.hpcmaven.lockfile.descriptor;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.Location;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One thing that a descriptor does itself. Relative paths start in the source folder. */
public sealed interface Step {
    /** Runs a program, with no shell in between. Its output is kept under {@code capture}, unless that is empty. */
    record Run(List<Conditional<Template>> command, Setting setting, String capture) implements Step {}

    /** Runs shell text, which gets no look-ups. */
    record Shell(String text, Setting setting, Location at) implements Step {}

    /** Changes files. The first operand is the path; {@link EditKind} says what the others are. */
    record Edit(EditKind kind, List<Template> operands) implements Step {}

    /**
     * Looks for files, so that later steps can depend on them.
     *
     * @param type empty where any will do
     */
    record Find(Template pattern, Optional<FileType> type, String capture) implements Step {}

    /** A step that depends on what earlier ones have found. It is not such a step itself. */
    record Gated(Step step, Gate gate) implements Step {}

    /**
     * Names that {@link Find}s capture.
     *
     * @param each the matches to repeat the step for, together with its neighbours that name the same; may be empty
     */
    record Gate(List<String> found, List<String> missing, String each) {
        public static final Gate OPEN = new Gate(List.of(), List.of(), "");

        public List<String> names() {
            return Stream.of(found, missing, List.of(each))
                    .flatMap(List::stream)
                    .filter(name -> !name.isEmpty())
                    .toList();
        }

        @Override
        public String toString() {
            return Stream.of(
                            each.isEmpty() ? Stream.<String>empty() : Stream.of("for each of " + each),
                            found.stream().map("if found "::concat),
                            missing.stream().map("unless found "::concat))
                    .flatMap(words -> words)
                    .collect(joining(", "));
        }
    }

    /** What a {@link Find} can be limited to. The first two follow links. */
    enum FileType {
        FILE,
        DIRECTORY,
        LINK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The folder and the further variables that a command runs with, and whether its make may run jobs at once. */
    record Setting(Template directory, List<Conditional<Assignment>> env, boolean parallel) {}

    /** The kinds of edit, each with the descriptor keys of its operands. */
    enum EditKind {
        REPLACE("replace", "from", "to"),
        REPLACE_REGEX("replace", "regex", "to"),
        COPY("copy", "to"),
        SYMLINK("symlink", "to"),
        REMOVE("remove"),
        CHMOD("chmod", "mode"),
        FILTER("filter", "from", "to"),
        FILTER_REGEX("filter", "regex", "to"),
        MKDIR("mkdir"),
        WRITE("write", "text"),
        APPEND("append", "text");

        private final String[] keys;

        EditKind(String... keys) {
            this.keys = keys;
        }

        public List<String> keys() {
            return List.of(keys);
        }
    }
}
