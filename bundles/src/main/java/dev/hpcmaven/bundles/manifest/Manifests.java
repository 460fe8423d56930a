package dev.hpcmaven.bundles.manifest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.repository.Coordinates;
import dev.hpcmaven.bundles.repository.Repositories;
import dev.hpcmaven.bundles.repository.Repository;
import dev.hpcmaven.bundles.repository.Signed;
import dev.hpcmaven.bundles.repository.StackId;
import dev.hpcmaven.bundles.signing.SigningException;
import dev.hpcmaven.bundles.signing.TrustedKeys;
import dev.hpcmaven.bundles.signing.Verdict;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.lock.Graph;
import dev.hpcmaven.lockfile.lock.Inheritance;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.mirrors.Listener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/** Finds the manifests of published stacks, and reads one only if a trusted key signed it or a lock pins it. */
public final class Manifests implements Inheritance.Source {
    /** A manifest that can be trusted. */
    public record Trusted(Coordinates at, String sha256, Manifest content) {}

    private final Repositories repositories;
    private final IOSupplier<TrustedKeys> keys;
    private final Function<String, Path> cache;
    private final Listener listener;

    public Manifests(Workshop workshop) {
        this(workshop.repositories(), workshop::trustedKeys, workshop::cached, workshop.listener());
    }

    private Manifests(
            Repositories repositories, IOSupplier<TrustedKeys> keys, Function<String, Path> cache, Listener listener) {
        this.repositories = repositories;
        this.keys = keys;
        this.cache = cache;
        this.listener = listener;
    }

    /**
     * The newest manifest for this platform and these profiles that is trusted and that {@code use} accepts.
     *
     * @param use throws a {@link StackException} to say why a manifest will not do
     */
    public <T> T choose(StackId stack, Platform platform, SortedSet<String> profiles, IOFunction<Trusted, T> use)
            throws IOException {
        List<String> problems = new ArrayList<>();
        List<String> all = versions(stack, problems);
        String prefix = Manifest.versionPrefix(stack, platform.toString(), profiles);
        List<String> fitting = all.stream()
                .filter(version -> version.matches(Pattern.quote(prefix) + "\\p{XDigit}{12}"))
                .toList();
        if (fitting.isEmpty()) {
            throw absent(stack, " for " + platform + " with " + Graph.flag(profiles), all, problems);
        }
        return first(stack, fitting, problems, version -> use.apply(open(stack, version, Optional.empty())));
    }

    /** As {@link #choose}, but of the builds for several CPU targets, the best that this processor can run. */
    <T> T chooseBest(StackId stack, Platform platform, SortedSet<String> profiles, IOFunction<Trusted, T> use)
            throws IOException {
        List<String> problems = new ArrayList<>();
        String prefix = Manifest.versionPrefix(stack, platform.toString(), List.of());
        String exact = Pattern.quote(Manifest.versionPrefix(stack, platform.toString(), profiles)) + "\\p{XDigit}{12}";
        Map<String, Trusted> all = new LinkedHashMap<>();
        for (String version : versions(stack, problems)) {
            List<String> parts = List.of(
                    version.replaceFirst("^" + Pattern.quote(prefix), "").split("[.-]"));
            if (!version.startsWith(prefix)
                    || !profiles.stream().allMatch(it -> parts.containsAll(List.of(it.split("[.-]"))))) {
                continue;
            }
            try {
                all.put(version, open(stack, version, Optional.empty()));
            } catch (StackException e) {
                if (version.matches(exact) && all.keySet().stream().noneMatch(it -> it.matches(exact))) {
                    problems.add("Refusing " + Manifest.coordinates(stack, version) + ": " + e.getMessage());
                }
            }
        }
        List<String> best = BestTarget.order(List.copyOf(all.values()), platform, profiles).stream()
                .map(it -> it.at().version())
                .toList();
        return best.isEmpty()
                ? choose(stack, platform, profiles, use)
                : first(stack, best, problems, version -> use.apply(requireNonNull(all.get(version))));
    }

    private <T> T first(StackId stack, List<String> versions, List<String> problems, IOFunction<String, T> use)
            throws IOException {
        for (String version : versions) {
            try {
                T result = use.apply(version);
                problems.forEach(listener::warn);
                return result;
            } catch (StackException e) {
                problems.add("Refusing " + Manifest.coordinates(stack, version) + ": " + e.getMessage());
            }
        }
        throw new StackException(String.join("\n", problems) + "\nNothing was changed.");
    }

    /** The digests that this stack's own trusted manifests list, or those that its lock pins, each with its manifest. */
    public Map<String, String> vouched(StackId stack, List<Lock.Parent> parents) throws IOException {
        List<Trusted> manifests = new ArrayList<>(trusted(stack, new ArrayList<>()));
        manifests.addAll(pinned(parents));
        return vouched(manifests);
    }

    /** The manifests of the stacks that a lock extends. */
    public List<Trusted> pinned(List<Lock.Parent> parents) throws IOException {
        List<Trusted> manifests = new ArrayList<>();
        for (Lock.Parent parent : parents) {
            manifests.addAll(pinned(parent));
        }
        return manifests;
    }

    public static Map<String, String> vouched(List<Trusted> manifests) {
        Map<String, String> digests = new HashMap<>();
        manifests.forEach(it -> it.content()
                .digests()
                .forEach(digest -> digests.putIfAbsent(digest, it.at().toString())));
        return digests;
    }

    @Override
    public Inheritance open(String coordinates, Optional<Lock.Parent> pin) throws IOException {
        StackId stack = StackId.parse(coordinates);
        List<Trusted> manifests = pin.isPresent() ? pinned(pin.get()) : newestRelease(stack);
        SortedMap<String, String> digests = new TreeMap<>();
        manifests.forEach(manifest -> digests.put(manifest.at().version(), manifest.sha256()));
        Manifest first = manifests.stream()
                .min(Comparator.comparing(it -> it.at().version()))
                .orElseThrow()
                .content();
        first.cachePatches(cache);
        return new Inheritance(
                new Lock.Parent(coordinates, first.signer(), digests),
                stack.group(),
                first.parseLock(),
                manifests.stream()
                        .map(it -> new TreeSet<>(it.content().profiles()))
                        .collect(Collectors.toSet()),
                first.stackFiles(),
                first.descriptors());
    }

    /** The newest trusted manifest, with those for other platforms, profiles and systems that share its lock. */
    private List<Trusted> newestRelease(StackId stack) throws IOException {
        List<String> problems = new ArrayList<>();
        List<Trusted> all = trusted(stack, problems);
        if (all.isEmpty()) {
            throw absent(stack, " by a trusted key", List.of(), problems);
        }
        problems.forEach(listener::warn);
        Manifest newest = all.get(0).content();
        return all.stream()
                .filter(it -> it.content().lock().equals(newest.lock())
                        && it.content().signer().equals(newest.signer()))
                .toList();
    }

    private List<Trusted> pinned(Lock.Parent pin) throws IOException {
        StackId stack = StackId.parse(pin.stack());
        List<Trusted> manifests = new ArrayList<>();
        for (Map.Entry<String, String> manifest : pin.manifests().entrySet()) {
            try {
                manifests.add(open(stack, manifest.getKey(), Optional.of(manifest.getValue())));
            } catch (StackException e) {
                throw new StackException(
                        "Cannot use " + Manifest.coordinates(stack, manifest.getKey()) + ": " + e.getMessage()
                                + "\nTo pin what is published now, run: mvn hpc:lock -Dhpc.update=" + pin.name());
            }
        }
        return manifests;
    }

    private List<Trusted> trusted(StackId stack, List<String> problems) throws IOException {
        List<Trusted> manifests = new ArrayList<>();
        for (String version : versions(stack, problems)) {
            try {
                manifests.add(open(stack, version, Optional.empty()));
            } catch (StackException e) {
                problems.add("Refusing " + Manifest.coordinates(stack, version) + ": " + e.getMessage());
            }
        }
        return manifests;
    }

    /** Newest first. The local repository only caches, so it comes last. */
    private List<String> versions(StackId stack, List<String> problems) {
        Set<String> versions = new LinkedHashSet<>();
        List<Repository> asked = new ArrayList<>(repositories.remotes());
        asked.add(repositories.local());
        for (Repository repository : asked) {
            try {
                List<String> listed = new ArrayList<>(repository.versions(
                        stack.group(), Manifest.coordinates(stack, "").name()));
                Collections.reverse(listed);
                listed.stream()
                        .filter(it -> it.matches(Pattern.quote(stack.version()) + "-linux-[\\w.-]+"))
                        .forEach(versions::add);
            } catch (IOException e) {
                problems.add("The repository " + repository.name() + " is unreachable: " + e.getMessage());
            }
        }
        return List.copyOf(versions);
    }

    private Trusted open(StackId stack, String version, Optional<String> pin) throws IOException {
        Coordinates at = Manifest.coordinates(stack, version);
        List<String> reasons = new ArrayList<>();
        for (Repository repository : repositories.all()) {
            try {
                Optional<Signed> file = Signed.get(repository, at);
                if (file.isPresent()) {
                    Trusted trusted = check(stack, file.get(), pin);
                    if (!repository.equals(repositories.local())) {
                        repositories.local().put(file.get().files());
                    }
                    return trusted;
                }
            } catch (SigningException e) {
                throw e;
            } catch (StackException | IOException e) {
                reasons.add("in " + repository.name() + ", " + e.getMessage());
            }
        }
        throw new StackException((reasons.isEmpty() ? "no repository has it" : String.join("; ", reasons)) + ".");
    }

    private Trusted check(StackId stack, Signed file, Optional<String> pin) throws IOException {
        String sha256 = file.sha256();
        if (pin.isPresent() && !pin.get().equals(sha256)) {
            throw new StackException("its sha256 is " + sha256 + ", but the lock pins " + pin.get());
        }
        Optional<Verdict> verdict = pin.isPresent() ? Optional.empty() : Optional.of(file.verify(keys.get()));
        if (verdict.isPresent() && !verdict.get().trusted()) {
            throw new StackException(verdict.get().describe()
                    + (verdict.get() instanceof Verdict.UnknownKey
                            ? ". If you trust that key, put its public half into keys/ or pass -Dhpc.trust=FILE"
                            : ""));
        }
        Manifest content = Manifest.read(file.file());
        if (!content.id().equals(stack)
                || !content.version(sha256).equals(file.at().version())) {
            throw new StackException(
                    "the file is another manifest, " + Manifest.coordinates(content.id(), content.version(sha256)));
        }
        return new Trusted(file.at(), sha256, content);
    }

    private StackException absent(StackId stack, String wanted, List<String> versions, List<String> problems) {
        List<Repository> remotes = repositories.remotes();
        String choices = versions.stream()
                .map(version -> version.substring(stack.version().length() + 1, version.lastIndexOf('-')))
                .map(choice -> choice.split("-", 3))
                .map(parts -> "\n  " + parts[0] + "-" + parts[1] + ", "
                        + (parts.length < 3 ? "no profile" : "-Dhpc.profiles=" + parts[2].replace('.', ',')))
                .distinct()
                .sorted()
                .collect(joining());
        return new StackException(stack + " is not published" + wanted + "."
                + (choices.isEmpty() ? "" : " There are:" + choices)
                + problems.stream().map(problem -> "\n" + problem).collect(joining())
                + (remotes.isEmpty()
                        ? "\nNo remote repository was searched. Name one with -Dhpc.repository=URL, and run without -o."
                        : "\nSearched: "
                                + remotes.stream().map(Repository::name).collect(joining(", ")))
                + remotes.stream()
                        .flatMap(it -> it.doubt().stream())
                        .map(doubt -> "\n" + doubt)
                        .collect(joining()));
    }
}
