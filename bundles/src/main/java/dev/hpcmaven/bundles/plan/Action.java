package dev.hpcmaven.bundles.plan;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.Step;
import dev.hpcmaven.lockfile.descriptor.Template;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A step whose only open look-ups are the captures of earlier ones. Relative paths start in the source folder. */
public sealed interface Action {
    /** The place in the descriptor that this comes from. */
    Location at();

    /** What decides whether and how often it runs. */
    default Step.Gate gate() {
        return Step.Gate.OPEN;
    }

    /** What it does when it runs. */
    default Action ungated() {
        return this;
    }

    /**
     * Runs a program.
     *
     * @param parallel whether a make that it starts may run several jobs
     * @param capture the name under which its output is kept, or empty
     */
    record Command(
            List<Template> words,
            Template directory,
            Map<String, Template> environment,
            boolean parallel,
            String capture,
            Location at)
            implements Action {}

    /** Changes files. */
    record Edit(Step.EditKind kind, List<Template> operands, Location at) implements Action {}

    /** Looks for files. */
    record Find(Template pattern, Optional<Step.FileType> type, String capture, Location at) implements Action {}

    /** An action that depends on what earlier ones have found. */
    record Gated(Action ungated, Step.Gate gate, Location at) implements Action {}
}
