package dev.hpcmaven.plugin;

import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Installs a module's packages: from a trusted bundle if a repository has one, and else from source. */
@Mojo(name = "build", defaultPhase = LifecyclePhase.INSTALL, threadSafe = true)
public final class BuildMojo extends HpcMojo {
    @Override
    void run() throws IOException {
        if (session.getGoals().contains("deploy")) {
            refuseToDeployDevelopment();
        }
        if (!ReactorRun.isRepeat(this)) {
            ReactorRun.of(this).build(project);
        }
    }
}
