package dev.hpcmaven.plugin;

import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Publishes a module's bundles with their POMs, SBOMs, provenance and signatures, and last the stack's manifest. */
@Mojo(name = "deploy", defaultPhase = LifecyclePhase.DEPLOY, threadSafe = true)
public final class DeployMojo extends UploadGoal {
    /** Deploy the sources too, so that an audit outlives upstream. */
    @Parameter(property = "hpc.deploySources", defaultValue = "false")
    private boolean sources;

    /** Deploy nothing. */
    @Parameter(property = "maven.deploy.skip", defaultValue = "false")
    private boolean skip;

    @Override
    void run() throws IOException {
        if (!skip) {
            refuseToDeployDevelopment();
            ReactorRun.of(this).deploy(project, this::target, sources);
        }
    }
}
