package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.Location;
import java.util.List;

/** One thing that a descriptor does itself. Relative paths start in the source folder. */
public sealed interface Step {
    /** Runs a program, with no shell in between. Its output is kept under {@code capture}, unless that is empty. */
    record Run(List<Conditional<Template>> command, Setting setting, String capture) implements Step {}

    /** Runs shell text, which gets no look-ups. */
    record Shell(String text, Setting setting, Location at) implements Step {}

    /** Changes files. The first operand is the path; {@link EditKind} says what the others are. */
    record Edit(EditKind kind, List<Template> operands) implements Step {}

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
