package dev.hpcmaven.lockfile.graph;

import java.util.List;

/** The answers to look-ups that depend on where a build runs. */
public interface Places {
    /** Names instead of paths, such as {@code ${papi.prefix}}, for checking and showing a build that is not run. */
    Places SYMBOLIC = new Places() {
        @Override
        public String prefix(Instance instance) {
            return command(instance, "prefix");
        }

        @Override
        public String libdir(Instance instance) {
            return command(instance, "libdir");
        }

        @Override
        public String command(Instance external, String key) {
            return "${" + external.name() + "." + key + "}";
        }

        @Override
        public String ofBuild(Instance instance, String lookup) {
            return "${" + lookup + "}";
        }
    };

    String prefix(Instance instance);

    String libdir(Instance instance);

    /** The names in a folder that a pattern matches, sorted. Where no build runs, the pattern stands for them. */
    default List<String> matching(String folder, String pattern) {
        return List.of(pattern);
    }

    /** The program that an external's {@code [detect]} lists under {@code key}. */
    String command(Instance external, String key);

    /** Whether that program stands in for the external's export of the same key, in a build of {@code dependent}. */
    default boolean replacesExport(Instance external, String key, Instance dependent) {
        return false;
    }

    /** Answers {@code source}, {@code build}, {@code jobs}, {@code cc}, {@code cxx}, {@code fc} or {@code installer.LANGUAGE}. */
    String ofBuild(Instance instance, String lookup);
}
