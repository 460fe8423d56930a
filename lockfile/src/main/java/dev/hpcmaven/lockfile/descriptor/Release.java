package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.spec.Version;
import java.util.Optional;

/** One version of a package and where its source is. A package of steps alone has no origin. */
public record Release(Version version, Optional<Origin> origin, boolean preferred, boolean deprecated) {
    /** Whether its content changes over time. */
    public boolean isMoving() {
        return version.isBranchName()
                || (origin.orElse(null) instanceof Origin.Git git && git.ref().kind() == GitRef.Kind.BRANCH);
    }
}
