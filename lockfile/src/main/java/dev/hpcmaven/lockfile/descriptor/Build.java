package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.Location;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The {@code [build]} table.
 *
 * @param directory the folder of the source that holds the build files: the last that applies, or else its top
 * @param objects the folder that the commands run in, likewise; it goes before {@code inSource}
 * @param instead steps that take the place of a phase's command, where one of them applies or the list is empty
 * @param inSource whether objects are made among the sources; empty for the build system's habit
 * @param parallel false for a package whose makefiles break under {@code -j}
 * @param steps the whole build, under {@link Tool#SCRIPT}
 * @param lists the items of each list that a look-up can join, in order
 */
public record Build(
        Tool system,
        List<Conditional<Template>> directory,
        List<Conditional<Template>> objects,
        Optional<Boolean> inSource,
        boolean parallel,
        List<Conditional<Option>> options,
        List<Conditional<Template>> args,
        List<Conditional<Template>> targets,
        List<Conditional<Template>> installTargets,
        List<Conditional<Assignment>> env,
        List<Conditional<Step>> steps,
        Map<Phase, List<Conditional<Step>>> before,
        Map<Phase, List<Conditional<Step>>> instead,
        Map<Phase, List<Conditional<Step>>> after,
        Location at,
        List<Conditional<Assignment>> lists) {
    public Build(
            Tool system,
            List<Conditional<Template>> directory,
            List<Conditional<Template>> objects,
            Optional<Boolean> inSource,
            boolean parallel,
            List<Conditional<Option>> options,
            List<Conditional<Template>> args,
            List<Conditional<Template>> targets,
            List<Conditional<Template>> installTargets,
            List<Conditional<Assignment>> env,
            List<Conditional<Step>> steps,
            Map<Phase, List<Conditional<Step>>> before,
            Map<Phase, List<Conditional<Step>>> instead,
            Map<Phase, List<Conditional<Step>>> after,
            Location at) {
        this(
                system,
                directory,
                objects,
                inSource,
                parallel,
                options,
                args,
                targets,
                installTargets,
                env,
                steps,
                before,
                instead,
                after,
                at,
                List.of());
    }

    /** A build system. */
    public enum Tool {
        CMAKE("cmake", "make"),
        CMAKE_NINJA("cmake", "ninja"),
        AUTOTOOLS("make"),
        MESON("meson", "ninja"),
        MAKE("make"),
        /** Installs the source as it is. */
        UNPACK,
        SCRIPT,
        /** A PEP 517 project or a wheel. */
        PYTHON("python"),
        R("r", "make"),
        PERL("perl", "make"),
        /** Installs the files of conda packages. */
        CONDA;

        private final String[] needs;

        Tool(String... needs) {
            this.needs = needs;
        }

        /** The packages that it runs. */
        public List<String> needs() {
            return List.of(needs);
        }

        /** How a package needs one of those. An interpreter is still needed after the build. */
        Set<Dependency.Type> need(String tool) {
            return tool.equals(toString()) && List.of(PYTHON, R, PERL).contains(this)
                    ? EnumSet.of(Dependency.Type.BUILD, Dependency.Type.RUN)
                    : EnumSet.of(Dependency.Type.BUILD);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A way to compile, which each family of compilers may spell differently. */
    public enum Option {
        PIC,
        OPENMP,
        /** Compile with the MPI's wrappers. */
        MPI,
        /** Keep warnings from being errors, whatever the package asks for. */
        NO_WERROR
    }

    /** A stage of a build, around which a descriptor may put steps. */
    public enum Phase {
        CONFIGURE,
        BUILD,
        INSTALL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public List<Conditional<Step>> before(Phase phase) {
        return before.getOrDefault(phase, List.of());
    }

    public List<Conditional<Step>> after(Phase phase) {
        return after.getOrDefault(phase, List.of());
    }
}
