package dev.hpcmaven.plugin;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.install.Status;
import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.manifest.PublishedStack;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;

/** Shows what an install would do with each package, why, and how long its last build took. Changes nothing. */
@Mojo(name = "status", requiresProject = false, aggregator = true, threadSafe = true)
public final class StatusMojo extends StackGoal {
    @Override
    BuildGraph graph(PublishedStack published) throws IOException {
        return published.toRun(true);
    }

    @Override
    void run(Workshop workshop, OpenStack stack, Scratch scratch) throws IOException {
        print(Status.of(workshop, stack));
    }
}
