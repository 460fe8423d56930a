package dev.hpcmaven.plugin;

import dev.hpcmaven.bundles.toolchain.Machine;
import dev.hpcmaven.lockfile.graph.TreePrinter;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.plugin.project.Profiles;
import dev.hpcmaven.plugin.project.StackProject;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows the locked graph for the active profiles. */
@Mojo(name = "tree", aggregator = true, threadSafe = true)
public final class TreeMojo extends HpcMojo {
    /** Show only the paths that lead to this package. */
    @Parameter(property = "hpc.why")
    private @Nullable String why;

    @Override
    void run() throws IOException {
        LockedStack locked = locked(StackProject.of(project).folder());
        Selection selection = locked.select(Machine.currentPlatform(), Profiles.active(session, locked.file()));
        getLog().info(selection.graph().toString());
        print(
                why == null
                        ? TreePrinter.tree(selection.roots())
                        : TreePrinter.pathsTo(selection.roots(), selection.named(why)));
    }
}
