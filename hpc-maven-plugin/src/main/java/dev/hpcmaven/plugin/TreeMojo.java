package dev.hpcmaven.plugin;

import dev.hpcmaven.bundles.Options;
import dev.hpcmaven.bundles.environment.TreeKeeper;
import dev.hpcmaven.bundles.plan.GraphFormat;
import dev.hpcmaven.bundles.toolchain.Machine;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.TreePrinter;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.plugin.project.Profiles;
import dev.hpcmaven.plugin.project.StackProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows the locked graph for the active profiles, or writes it for Graphviz or as JSON. */
@Mojo(name = "tree", requiresProject = false, aggregator = true, threadSafe = true)
public final class TreeMojo extends HpcMojo {
    /** Show only the paths that lead to this package, and list the installed stacks that contain it. The list needs no project. */
    @Parameter(property = "hpc.why")
    private @Nullable String why;

    /** <code>text</code>, or <code>dot</code> or <code>json</code> to write <code>target/hpc/tree.dot</code> or <code>tree.json</code>. */
    @Parameter(property = "hpc.format", defaultValue = "text")
    private String format;

    @Override
    void run() throws IOException {
        Options options = options(stackOrCurrentFolder());
        List<String> formats = List.of("text", "dot", "json");
        if (!formats.contains(format)) {
            throw new StackException("-Dhpc.format: " + Suggestions.unknown("format", format, formats));
        }
        List<String> installed =
                why == null ? List.of() : new TreeKeeper(options.prefix(), Optional.empty()).containing(why);
        if (why == null || !format.equals("text") || StackProject.find(project).isPresent()) {
            graph(options.output(), !installed.isEmpty());
        }
        if (why != null) {
            getLog().info(
                            installed.isEmpty()
                                    ? "No stack in " + options.prefix() + " contains " + why + "."
                                    : "Stacks in " + options.prefix() + " that contain " + why + ":");
            print(installed);
        }
    }

    private void graph(Path output, boolean installed) throws IOException {
        LockedStack locked = locked(stackOrCurrentFolder());
        Selection selection = locked.select(Machine.currentPlatform(), Profiles.active(session, locked.file()));
        getLog().info(selection.graph().toString());
        if (installed && selection.all().stream().noneMatch(it -> it.name().equals(why))) {
            getLog().info(why + " is not in this graph.");
            return;
        }
        List<Instance> shown =
                why == null ? selection.all() : TreePrinter.leadingTo(selection.roots(), selection.named(why));
        if (format.equals("text")) {
            print(TreePrinter.pathsTo(selection.roots(), shown));
        } else {
            Path file = output.resolve("tree." + format);
            AtomicFiles.writeString(
                    file, GraphFormat.valueOf(format.toUpperCase(Locale.ROOT)).write(selection, shown));
            getLog().info("Wrote " + file);
        }
    }
}
