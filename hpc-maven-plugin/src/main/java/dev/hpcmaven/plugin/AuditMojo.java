package dev.hpcmaven.plugin;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.audit.AuditScope;
import dev.hpcmaven.bundles.audit.Auditor;
import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.manifest.PublishedStack;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Checks each bundle's chain of evidence, builds it again from source, and compares the bytes. */
@Mojo(name = "audit", requiresProject = false, aggregator = true, threadSafe = true)
public final class AuditMojo extends StackGoal {
    /** Audit only these packages, separated by commas. */
    @Parameter(property = "hpc.packages")
    private @Nullable String packages;

    /** Set to false to check the chain of evidence without building. */
    @Parameter(property = "hpc.rebuild", defaultValue = "true")
    private boolean rebuild;

    /** Ask upstream whether each URL and tag still gives the pinned content. */
    @Parameter(property = "hpc.upstream", defaultValue = "false")
    private boolean upstream;

    /** Sign the result, as the in-toto statement <code>audit.intoto.json</code>. */
    @Parameter(property = "hpc.sign", defaultValue = "false")
    private boolean sign;

    @Override
    BuildGraph graph(PublishedStack published) throws IOException {
        return published.toRebuild();
    }

    @Override
    void run(Workshop workshop, OpenStack stack, Scratch scratch) throws IOException {
        Auditor.run(workshop, stack, new AuditScope(split(packages), rebuild, upstream, sign), scratch);
    }
}
