package dev.hpcmaven.plugin;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.publish.SourceMirror;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.lock.LockedStack;
import dev.hpcmaven.plugin.project.StackProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Copies every locked source and patch, of all platforms and profiles, and the stacks that it extends, to the mirror <code>hpc.mirror</code>. */
@Mojo(name = "mirror", aggregator = true, threadSafe = true)
public final class MirrorMojo extends UploadGoal {
    /** Also write the plugin and all that it needs into the mirror folder, with a <code>settings.xml</code> to use it. */
    @Parameter(property = "hpc.withMaven", defaultValue = "false")
    private boolean withMaven;

    @Override
    void run() throws IOException {
        String target = mirror().orElseThrow(() -> new StackException(
                "Name the mirror to write: -Dhpc.mirror=DIR, a" + " URL, or mvn:GROUP for the deployment repository."));
        Optional<Path> folder = mirrorFolder();
        if (withMaven && folder.isEmpty()) {
            throw new StackException("-Dhpc.withMaven writes into a folder, but the mirror is " + target + ".");
        }
        StackProject stack = StackProject.of(project);
        try (Scratch scratch = scratch()) {
            Workshop workshop = workshop(stack.folder(), scratch);
            LockedStack locked = locked(stack.folder());
            SourceMirror mirror = new SourceMirror(workshop, locked);

            mirror.copyExtended(() -> target.startsWith("mvn:")
                    ? target(scratch)
                    : repositories(scratch)
                            .at(folder.map(it -> it.toUri().toString())
                                            .orElse(target)
                                            .replaceFirst("/*$", "/")
                                    + MIRRORED_STACKS));
            mirror.copy(locked.lock().nodes().values(), shelf(target, folder, scratch));
            if (withMaven) {
                Path settings = repositories(scratch)
                        .copyPlugins(stack.pom(), folder.get().resolve("maven"));
                getLog().info("Without a network, build with:  mvn -s DIR/" + settings.getFileName()
                        + " -Dhpc.mirror=DIR" + " install, where DIR is the absolute path of the mirror.");
            }
        }
    }

    private SourceMirror.Shelf shelf(String target, Optional<Path> folder, Scratch scratch) {
        if (folder.isPresent()) {
            return SourceMirror.inFolder(folder.get());
        }
        return target.startsWith("mvn:")
                ? SourceMirror.inRepository(target(scratch), target.substring("mvn:".length()))
                : SourceMirror.atUrl(repositories(scratch).at(target));
    }
}
