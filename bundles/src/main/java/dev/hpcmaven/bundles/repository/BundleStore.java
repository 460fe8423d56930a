package dev.hpcmaven.bundles.repository;

import dev.hpcmaven.bundles.Once;
import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.archive.BundleException;
import dev.hpcmaven.bundles.archive.BundleIdentity;
import dev.hpcmaven.bundles.archive.BundleReader;
import dev.hpcmaven.bundles.signing.TrustedKeys;
import dev.hpcmaven.bundles.signing.Verdict;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.mirrors.Listener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.commons.io.function.IOSupplier;

/**
 * Finds the bundles of a graph, and is the one place that decides whether to trust them: a bundle is trusted if a
 * trusted key signed it, or a trusted manifest lists its digest. Safe for use by several threads.
 */
public final class BundleStore {
    /** A trusted bundle in the local repository, with a sentence on why it is trusted. */
    public record Found(Path file, String trust) {}

    private final Repositories repositories;
    private final IOSupplier<TrustedKeys> keys;
    private final Listener listener;
    private final BuildGraph graph;
    private final String group;
    private final Once<String, Map<String, String>> vouched;
    private final Set<Instance> passedOver = ConcurrentHashMap.newKeySet();
    private final Set<String> doubts = ConcurrentHashMap.newKeySet();
    private final Map<String, String> unreachable = new ConcurrentSkipListMap<>();

    /**
     * Takes {@code group} for the nodes that the stack locked itself.
     *
     * @param vouched gives the trusted manifest that lists each digest; asked only if a signature does not suffice
     */
    public BundleStore(
            Repositories repositories,
            IOSupplier<TrustedKeys> keys,
            Listener listener,
            BuildGraph graph,
            String group,
            IOSupplier<Map<String, String>> vouched) {
        this.repositories = repositories;
        this.keys = keys;
        this.listener = listener;
        this.graph = graph;
        this.group = group;
        this.vouched = new Once<>(any -> vouched.get());
    }

    /**
     * The same, with the workshop's repositories, keys and listener.
     *
     * @deprecated Pass those three.
     */
    @Deprecated
    public BundleStore(Workshop workshop, BuildGraph graph, String group, IOSupplier<Map<String, String>> vouched) {
        this(workshop.repositories(), workshop::trustedKeys, workshop.listener(), graph, group, vouched);
    }

    public Coordinates coordinates(Instance instance) {
        return Coordinates.ofBundle(graph.selection().node(instance).group().orElse(group), graph.identity(instance));
    }

    /** The bundle's file in the local repository, trusted or not. */
    public Optional<Path> localFile(Instance instance) throws IOException {
        return repositories.local().get(coordinates(instance));
    }

    /**
     * A trusted bundle from the local repository, or else from a remote one, from which it is copied.
     *
     * @throws StackException if a remote repository has a bundle that cannot be trusted
     */
    public Optional<Found> find(Instance instance) throws IOException {
        Optional<Found> own = own(instance);
        if (own.isPresent() || graph.isDeveloped(instance)) {
            return own;
        }
        for (Repository remote : repositories.remotes()) {
            Optional<Signed> offered = ask(remote, coordinates(instance));
            if (offered.isPresent()) {
                return Optional.of(accept(instance, remote, offered.get()));
            }
        }
        return Optional.empty();
    }

    /**
     * What {@link #find} would say, without downloading a bundle. Provenance is uploaded after its bundle and vouched for
     * in the same ways, so in a remote repository it stands in for it, and is the file of the result.
     */
    public Optional<Found> peek(Instance instance) throws IOException {
        Optional<Found> own = own(instance);
        if (own.isPresent()) {
            return Optional.of(new Found(own.get().file(), "the local repository has its bundle"));
        }
        for (Repository remote : repositories.remotes()) {
            Optional<Signed> offered = ask(remote, coordinates(instance).provenance());
            if (offered.isPresent()) {
                String where = remote.name() + " has its bundle";
                try {
                    trust(offered.get());
                } catch (StackException e) {
                    where += ", but an install would refuse it: " + e.getMessage();
                }
                return Optional.of(new Found(offered.get().file(), where));
            }
        }
        return Optional.empty();
    }

    private Optional<Found> own(Instance instance) throws IOException {
        Optional<Signed> own = Signed.get(repositories.local(), coordinates(instance));
        if (own.isPresent()) {
            try {
                return Optional.of(new Found(own.get().file(), trust(instance, own.get())));
            } catch (StackException e) {
                if (passedOver.add(instance)) {
                    listener.warn("Passing over " + own.get().file() + ": " + e.getMessage() + ".");
                }
            }
        }
        return Optional.empty();
    }

    /** A file that goes with a bundle, from the first repository that has it. Its signature is not checked. */
    public Optional<Signed> companion(Coordinates file) {
        return repositories.all().stream()
                .flatMap(repository -> ask(repository, file).stream())
                .findFirst();
    }

    /** The same, from the remote repositories alone. */
    public Optional<Signed> published(Coordinates file) {
        return repositories.remotes().stream()
                .flatMap(repository -> ask(repository, file).stream())
                .findFirst();
    }

    /** A line for each repository that gave no answer. */
    public List<String> unreachable() {
        return List.copyOf(unreachable.values());
    }

    /**
     * Says why the bundle is trusted.
     *
     * @throws StackException with a clause that says why it is not
     */
    public String trust(Instance instance, Signed bundle) throws IOException {
        String reason = trust(bundle);
        try {
            BundleIdentity found = BundleReader.identity(bundle.file());
            if (!found.equals(graph.identity(instance))) {
                throw new StackException("it should hold " + graph.identity(instance) + ", but holds " + found);
            }
        } catch (BundleException e) {
            throw new StackException(String.valueOf(e.getMessage()));
        }
        return reason;
    }

    /** The same for any file, whatever it holds. */
    public String trust(Signed file) throws IOException {
        Verdict verdict = file.verify(keys.get());
        if (verdict.trusted()) {
            return verdict.describe();
        }
        return Optional.ofNullable(vouched.get("").get(file.sha256()))
                .map(manifest -> "its digest is listed in " + manifest)
                .orElseThrow(() -> new StackException(verdict.describe()));
    }

    /** Puts a bundle into the local repository, with its POM and these further files. Returns its path there. */
    public Path keep(Instance instance, Signed bundle, Map<Coordinates, Path> more) throws IOException {
        Coordinates at = coordinates(instance);
        Map<Coordinates, Path> files = new LinkedHashMap<>(more);
        files.put(
                at.pom(),
                Files.writeString(
                        bundle.file().resolveSibling(at.pom().fileName()), BundlePom.of(instance, this::coordinates)));
        files.putAll(bundle.files());
        repositories.local().put(files);
        return localFile(instance).orElseThrow();
    }

    private Found accept(Instance instance, Repository remote, Signed bundle) throws IOException {
        String trust;
        try {
            trust = trust(instance, bundle);
        } catch (StackException e) {
            throw new StackException("Refusing " + bundle.at() + " from " + remote.name() + ": " + e.getMessage()
                    + ".\nNothing of it was unpacked. If you trust its publisher, put their public key into keys/ or pass"
                    + " -Dhpc.trust=FILE. If a deploy was cut short, run it again. Otherwise have the file removed from"
                    + " the repository, or build without it: mvn -o install");
        }
        Path kept = keep(instance, bundle, Map.of());
        Files.delete(bundle.file());
        return new Found(kept, trust);
    }

    /** A repository that failed once is not asked again, since each try may take minutes. */
    private Optional<Signed> ask(Repository repository, Coordinates file) {
        try {
            Optional<Signed> found =
                    unreachable.containsKey(repository.name()) ? Optional.empty() : Signed.get(repository, file);
            repository.doubt().filter(doubts::add).ifPresent(listener::progress);
            return found;
        } catch (IOException e) {
            String line = "The repository " + repository.name() + " is unreachable, so bundles that it may hold are not"
                    + " used: " + e.getMessage();
            if (unreachable.putIfAbsent(repository.name(), line) == null) {
                listener.warn(line);
            }
            return Optional.empty();
        }
    }
}
