package dev.hpcmaven.plugin;

import dev.hpcmaven.bundles.repository.Repository;
import dev.hpcmaven.bundles.repository.Scratch;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that uploads to the repository that Maven's own deploy would use. */
abstract class UploadGoal extends HpcMojo {
    /** The repository to upload to, as <code>ID::URL</code>, instead of the POM's <code>distributionManagement</code>. */
    @Parameter(property = "altDeploymentRepository")
    private @Nullable String altDeploymentRepository;

    /** The same, and preferred to it. */
    @Parameter(property = "altReleaseDeploymentRepository")
    private @Nullable String altReleaseDeploymentRepository;

    boolean namesATarget() {
        return altDeploymentRepository != null || altReleaseDeploymentRepository != null;
    }

    Repository target(Scratch scratch) {
        return repositories(scratch)
                .forDeployment(alternative(altReleaseDeploymentRepository, altDeploymentRepository));
    }

    /** The one that Maven's own deploy prefers for a release. */
    static Optional<String> alternative(@Nullable String forReleases, @Nullable String forAll) {
        return Optional.ofNullable(forReleases).or(() -> Optional.ofNullable(forAll));
    }
}
