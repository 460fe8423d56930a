package dev.hpcmaven.plugin.project;

import dev.hpcmaven.bundles.repository.StackId;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The Maven project that has {@code stack.toml}. */
public record StackProject(MavenProject pom) {
    /** The stack of which {@code project} is the top or a generated module. */
    public static StackProject of(MavenProject project) {
        return find(project)
                .orElseThrow(() -> new StackException("There is no " + StackFile.NAME + " beside " + project.getFile()
                        + ". Run this goal in a stack's folder, or name the stack with -f FOLDER."));
    }

    public static Optional<StackProject> find(@Nullable MavenProject project) {
        if (project == null || project.getFile() == null) {
            return Optional.empty();
        }
        if (Files.exists(project.getBasedir().toPath().resolve(StackFile.NAME))) {
            return Optional.of(new StackProject(project));
        }
        return Reactor.isGenerated(project) ? find(project.getParent()) : Optional.empty();
    }

    public Path folder() {
        return pom.getBasedir().toPath().toAbsolutePath().normalize();
    }

    public StackId id() {
        return new StackId(pom.getGroupId(), pom.getArtifactId(), pom.getVersion());
    }

    /** Whether this is one of the generated modules of this stack that do its work. */
    public boolean owns(MavenProject module) {
        return (Reactor.isLastModule(module) || Reactor.packageOf(module).isPresent())
                && find(module).filter(stack -> stack.folder().equals(folder())).isPresent();
    }
}
