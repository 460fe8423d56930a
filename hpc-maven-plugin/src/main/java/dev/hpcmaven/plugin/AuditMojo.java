package dev.hpcmaven.plugin;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.audit.AuditScope;
import dev.hpcmaven.bundles.audit.Auditor;
import dev.hpcmaven.bundles.audit.internal.Statements;
import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.manifest.PublishedStack;
import dev.hpcmaven.bundles.repository.Repository;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Checks each bundle's chain of evidence, builds it again from source, and compares the bytes. */
@Mojo(name = "audit", requiresProject = false, aggregator = true, threadSafe = true)
public final class AuditMojo extends StackGoal {
    private static final List<String> REPEATED = List.of(
            "maven.repo.local",
            "hpc.home",
            "hpc.site",
            "hpc.work",
            "hpc.jobs",
            "hpc.mirror",
            "hpc.repository",
            "hpc.trust",
            "hpc.sandbox",
            "hpc.locks");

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

    /** If the audit passes, upload that statement beside the stack, where <code>hpc.auditors</code> finds it. */
    @Parameter(property = "hpc.deployAudit", defaultValue = "false")
    private boolean deployAudit;

    /** The repository for that, as <code>ID::URL</code>, instead of the POM's <code>distributionManagement</code>. */
    @Parameter(property = "altDeploymentRepository")
    private @Nullable String altDeploymentRepository;

    /** The same, and preferred to it. */
    @Parameter(property = "altReleaseDeploymentRepository")
    private @Nullable String altReleaseDeploymentRepository;

    @Override
    BuildGraph graph(PublishedStack published) throws IOException {
        return published.toRebuild();
    }

    /** An audit takes the newest build with exactly these profiles, whatever the processor. */
    @Override
    OpenStack open(Workshop workshop, String coordinates, SortedSet<String> wanted) throws IOException {
        return OpenStack.published(workshop, coordinates, wanted, this::graph);
    }

    @Override
    void run(Workshop workshop, OpenStack stack, Scratch scratch) throws IOException {
        if (deployAudit && !(sign && rebuild)) {
            throw new StackException("Only a signed rebuild counts as an audit. With -Dhpc.deployAudit, add -Dhpc.sign,"
                    + " and leave out -Dhpc.rebuild=false.");
        }
        // A missing repository should stop the run before the rebuild, not after.
        Optional<Repository> target = deployAudit
                ? Optional.of(repositories(scratch)
                        .forDeployment(UploadGoal.alternative(altReleaseDeploymentRepository, altDeploymentRepository)))
                : Optional.empty();
        Auditor.run(
                workshop,
                stack,
                new AuditScope(split(packages), rebuild, upstream, sign),
                scratch,
                maven(workshop.keysFolder()));
        if (target.isPresent()) {
            getLog().info("Published "
                    + Statements.deploy(stack.id(), workshop.options().output(), target.get(), scratch) + " to "
                    + target.get().name());
        }
    }

    /** What another run in this folder needs in order to reach the same repositories, keys, sources and compilers. */
    private List<String> maven(Path keys) throws IOException {
        MavenExecutionRequest request = session.getRequest();
        List<String> words = new ArrayList<>(List.of("mvn"));
        if (request.isOffline()) {
            words.add("-o");
        }
        File settings = request.getUserSettingsFile();
        if (settings != null && settings.isFile() && !settings.toPath().equals(path("~/.m2/settings.xml"))) {
            words.addAll(List.of("-s", settings.toString()));
        }
        Map<String, String> properties = new TreeMap<>();
        REPEATED.forEach(name -> Optional.ofNullable(session.getUserProperties().getProperty(name))
                .ifPresent(value -> properties.put(name, value)));
        if (request.getPom() != null && !request.getPom().toPath().equals(path("pom.xml"))) {
            words.addAll(List.of("-f", request.getPom().toString()));
        }
        // For a published stack, only the current folder's keys count by themselves.
        if (Files.isDirectory(keys) && !keys.equals(path("keys"))) {
            FileTrees.children(keys).stream()
                    .map(Path::toString)
                    .filter(file -> file.endsWith(".asc"))
                    .forEach(file -> properties.merge("hpc.trust", file, (earlier, next) -> earlier + "," + next));
        }
        properties.forEach((name, value) -> words.add("-D" + name + "=" + value));
        return words;
    }
}
