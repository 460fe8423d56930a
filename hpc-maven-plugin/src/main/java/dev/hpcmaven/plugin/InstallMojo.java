package dev.hpcmaven.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.audit.internal.Auditors;
import dev.hpcmaven.bundles.install.PublishedInstall;
import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.plugin.project.Profiles;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Installs a published stack. It needs no project, sources or compiler. */
@Mojo(name = "install", requiresProject = false, aggregator = true, threadSafe = true)
public final class InstallMojo extends HpcMojo {
    /** Install even if this machine's processor cannot run the stack, for a prefix that others use. */
    @Parameter(property = "hpc.anyCpu", defaultValue = "false")
    private boolean anyCpu;

    /** The published stack, as <code>GROUP:ARTIFACT:VERSION</code>. */
    @Parameter(property = "hpc.stack")
    private @Nullable String stack;

    /** Its profiles, separated by commas. <code>-P</code> works too, except on Maven 4. */
    @Parameter(property = "hpc.profiles")
    private @Nullable String profiles;

    /** Files with the public keys of auditors, separated by commas. Each bundle must have been rebuilt by some of them. */
    @Parameter(property = "hpc.auditors")
    private @Nullable String auditors;

    /** How many of those must have rebuilt each bundle identically. With <code>hpc.auditors</code> alone, one. */
    @Parameter(property = "hpc.minAudits")
    private @Nullable Integer minAudits;

    @Override
    void run() throws IOException {
        if (stack == null) {
            throw new StackException("Name a published stack with -Dhpc.stack=GROUP:ARTIFACT:VERSION. To install the"
                    + " stack of a project, run: mvn install");
        }
        try (Scratch scratch = scratch()) {
            Workshop workshop = workshop(currentFolder(), scratch);
            OpenStack open = OpenStack.published(
                    workshop, stack, Profiles.wanted(session, profiles), !anyCpu, it -> it.toRun(anyCpu));
            if (auditors != null || minAudits != null) {
                new Auditors(split(auditors).stream().map(this::path).toList(), requireNonNullElse(minAudits, 1))
                        .require(open, workshop.repositories().remotes(), workshop.listener());
            }
            PublishedInstall.run(workshop, open);
        }
    }
}
