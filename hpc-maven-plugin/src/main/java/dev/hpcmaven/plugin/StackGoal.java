package dev.hpcmaven.plugin;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.manifest.PublishedStack;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.plugin.project.OpenProject;
import dev.hpcmaven.plugin.project.Profiles;
import dev.hpcmaven.plugin.project.StackProject;
import java.io.IOException;
import java.util.SortedSet;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that works on the project's stack or, with {@code hpc.stack}, on a published one. */
abstract class StackGoal extends HpcMojo {
    /** A published stack, as <code>GROUP:ARTIFACT:VERSION</code>. With it, no project is needed. */
    @Parameter(property = "hpc.stack")
    private @Nullable String stack;

    /** The published stack's profiles, separated by commas. <code>-P</code> works too, except on Maven 4. */
    @Parameter(property = "hpc.profiles")
    private @Nullable String profiles;

    /** What the goal needs of this machine in order to work on a published stack. */
    abstract BuildGraph graph(PublishedStack published) throws IOException;

    /** By default, the build that {@code hpc:install} takes on this machine. */
    OpenStack open(Workshop workshop, String coordinates, SortedSet<String> wanted) throws IOException {
        return OpenStack.published(workshop, coordinates, wanted, true, this::graph);
    }

    abstract void run(Workshop workshop, OpenStack open, Scratch scratch) throws IOException;

    @Override
    final void run() throws IOException {
        try (Scratch scratch = scratch()) {
            if (stack != null) {
                Workshop workshop = workshop(currentFolder(), scratch);
                run(workshop, open(workshop, stack, Profiles.wanted(session, profiles)), scratch);
                return;
            }
            if (profiles != null) {
                getLog().warn(
                                "Ignoring -Dhpc.profiles, which goes with -Dhpc.stack. In a project, choose profiles with -P.");
            }
            StackProject own = StackProject.find(project)
                    .orElseThrow(() -> new StackException("Run this in a stack's"
                            + " project, or name a published stack with -Dhpc.stack=GROUP:ARTIFACT:VERSION."));
            Workshop workshop = workshop(own.folder(), scratch);
            run(workshop, OpenProject.of(own, session, workshop).stack(), scratch);
        }
    }
}
