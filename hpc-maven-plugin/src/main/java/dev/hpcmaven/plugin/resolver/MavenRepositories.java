package dev.hpcmaven.plugin.resolver;

import dev.hpcmaven.bundles.repository.Repositories;
import dev.hpcmaven.bundles.repository.Repository;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.mirrors.SourceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.DistributionManagement;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** The repositories of one project, with the mirrors, proxies and credentials of {@code settings.xml}. */
public final class MavenRepositories {
    /** Offline, Maven would otherwise not even read a repository that is a folder. */
    private static final String OFFLINE_PROTOCOLS = "aether.offline.protocols";

    private final RepositorySystem system;
    private final RepositorySystemSession session;
    private final MavenProject project;
    private final Scratch scratch;
    private final List<RemoteRepository> declared = new ArrayList<>();

    /** {@code extra} is searched first, at its own address even if {@code settings.xml} mirrors everything. */
    public MavenRepositories(
            RepositorySystem system,
            MavenSession maven,
            MavenProject project,
            Optional<String> extra,
            Scratch scratch) {
        this(system, maven, project, extra.stream().toList(), scratch);
    }

    /** The same, with any number of those. */
    public MavenRepositories(
            RepositorySystem system, MavenSession maven, MavenProject project, List<String> extra, Scratch scratch) {
        this.system = system;
        boolean ownProxy = maven.getSettings().getActiveProxy() != null
                || Stream.of("http.proxyHost", "https.proxyHost").anyMatch(it -> System.getProperty(it) != null);
        this.session = ownProxy
                ? maven.getRepositorySession()
                : new DefaultRepositorySystemSession(maven.getRepositorySession())
                        .setProxySelector(new ProxyVariables(System.getenv()));
        this.project = project;
        this.scratch = scratch;
        extra.stream().map(RepositoryAddress::parse).map(this::direct).forEach(declared::add);
        declared.addAll(project.getRemoteProjectRepositories());
    }

    public MavenNetwork network() {
        return new MavenNetwork(session, this);
    }

    /** Maven's default repository is left out: it holds no site's bundles, and need not learn their names. */
    public Repositories forBundles() {
        String builtIn = org.apache.maven.repository.RepositorySystem.DEFAULT_REMOTE_REPO_URL;
        return new Repositories(
                new LocalMavenRepository(session),
                declared.stream()
                        .filter(repository -> repository.getPolicy(false).isEnabled())
                        .filter(repository -> !repository.getUrl().equals(builtIn))
                        .filter(repository ->
                                !session.isOffline() || repository.getProtocol().equals("file"))
                        .map(this::remote)
                        .toList());
    }

    /** The repository to publish to: {@code alternative}, or else the POM's for releases, which bundles always are. */
    public Repository forDeployment(Optional<String> alternative) {
        RepositoryAddress address = alternative
                .map(RepositoryAddress::parse)
                .or(() -> Optional.ofNullable(project.getDistributionManagement())
                        .map(DistributionManagement::getRepository)
                        .map(repository -> new RepositoryAddress(repository.getId(), repository.getUrl())))
                .orElseThrow(() -> new StackException("There is no repository to deploy to. Add a <repository> to"
                        + " <distributionManagement> in pom.xml, or pass -DaltDeploymentRepository=ID::URL."));
        if (session.isOffline() && !address.url().startsWith("file:")) {
            throw new StackException("Cannot publish to " + address.url() + " offline. Run Maven without -o.");
        }
        Repository target = remote(direct(address));
        if (address.url().startsWith("file:")) {
            // Maven 3.8 makes a missing folder at the first request, and fails the loser if two modules ask at once.
            Uncheck.get(() -> target.versions(project.getGroupId(), project.getArtifactId()));
        }
        return target;
    }

    /** A folder on a server, to upload to. */
    public Repository at(String url) {
        return forDeployment(
                Optional.of(holders(url).findFirst().map(id -> id + "::" + url).orElse(url)));
    }

    /** Copies the plugins that {@code stack} needs to {@code folder}, and returns a settings file for using them. */
    public Path copyPlugins(MavenProject stack, Path folder) throws IOException {
        return new PluginCopy(system, session, scratch).copy(stack, folder);
    }

    /** The ids of the declared repositories that {@code url} lies in, whose credentials it may therefore use. */
    Stream<String> holders(String url) {
        return declared.stream()
                .filter(repository -> url.startsWith(repository.getUrl().replaceFirst("/*$", "/")))
                .map(RemoteRepository::getId);
    }

    /** The file of a {@code mvn:G:A:V:ext[:classifier]} source. */
    Path source(String coordinates) throws IOException {
        String[] parts = coordinates.split(":");
        if (parts.length < 4 || parts.length > 5) {
            throw new SourceException("expected mvn:GROUP:ARTIFACT:VERSION:EXTENSION, with or without :CLASSIFIER");
        }
        DefaultArtifact artifact =
                new DefaultArtifact(parts[0], parts[1], parts.length > 4 ? parts[4] : "", parts[3], parts[2]);
        try {
            return system.resolveArtifact(
                            RemoteMavenRepository.forgetful(session).setConfigProperty(OFFLINE_PROTOCOLS, "file"),
                            new ArtifactRequest(artifact, withPluginRepositories(), null))
                    .getArtifact()
                    .getFile()
                    .toPath();
        } catch (ArtifactResolutionException e) {
            throw new SourceException(RemoteMavenRepository.explain(e), e);
        }
    }

    /** The core catalogue is published beside the plugin. */
    private List<RemoteRepository> withPluginRepositories() {
        Map<String, RemoteRepository> byUrl = new LinkedHashMap<>();
        Stream.concat(declared.stream(), project.getRemotePluginRepositories().stream())
                .forEach(repository -> byUrl.putIfAbsent(repository.getUrl(), routed(repository)));
        return List.copyOf(byUrl.values());
    }

    private RemoteRepository direct(RepositoryAddress address) {
        return system.newDeploymentRepository(session, address.toRepository());
    }

    private Repository remote(RemoteRepository repository) {
        return new RemoteMavenRepository(system, session, routed(repository), scratch, network(), new AtomicBoolean());
    }

    /** Maven has given the POM's repositories only the proxies of {@code settings.xml}. */
    private RemoteRepository routed(RemoteRepository repository) {
        return repository.getProxy() != null || session.isOffline()
                ? repository
                : new RemoteRepository.Builder(repository)
                        .setProxy(session.getProxySelector().getProxy(repository))
                        .build();
    }
}
