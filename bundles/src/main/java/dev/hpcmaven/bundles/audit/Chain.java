package dev.hpcmaven.bundles.audit;

import dev.hpcmaven.bundles.attestation.Provenance;
import dev.hpcmaven.bundles.manifest.Manifest;
import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.report.Evidence;
import dev.hpcmaven.bundles.report.Verdict;
import dev.hpcmaven.bundles.repository.Coordinates;
import dev.hpcmaven.bundles.repository.Signed;
import dev.hpcmaven.bundles.sources.LockedSources;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.GitRef;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.lockfile.lock.Pin;
import dev.hpcmaven.lockfile.lock.Selection;
import dev.hpcmaven.mirrors.SourceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.io.function.IOSupplier;

/** The evidence for one package, short of building it again. */
final class Chain {
    private final OpenStack subject;
    private final LockedSources sources;
    private final Instance instance;
    private final Selection selection;
    private final List<Evidence> evidence = new ArrayList<>();
    private Optional<Verdict> broken = Optional.empty();
    private Optional<Signed> bundle = Optional.empty();
    private Optional<Provenance> provenance = Optional.empty();

    /** Checks every link, also after one has failed. */
    Chain(OpenStack subject, LockedSources sources, Instance instance, boolean upstream) throws IOException {
        this.subject = subject;
        this.sources = sources;
        this.instance = instance;
        this.selection = subject.graph().selection();
        link("lock", Verdict.UNVERIFIED, this::lock);
        link("signature", Verdict.UNVERIFIED, this::signature);
        link("provenance", Verdict.UNVERIFIED, this::provenance);
        for (Node.Input input : selection.node(instance).inputs()) {
            link(input.role().toString(), Verdict.SOURCE_UNAVAILABLE, () -> source(input.pin()));
            if (upstream && !(input.pin() instanceof Pin.Beside)) {
                link("upstream", Verdict.SOURCE_UNAVAILABLE, () -> upstream(input.pin()));
            }
        }
    }

    List<Evidence> evidence() {
        return evidence;
    }

    /** The verdict that the first broken link gives. */
    Optional<Verdict> broken() {
        return broken;
    }

    /** The bundle, if it is trusted. */
    Optional<Signed> bundle() {
        return bundle;
    }

    /** How the bundle was built, if that is known for certain. */
    Optional<Provenance.Builder> builder() {
        return provenance.map(Provenance::builder);
    }

    /** {@code check} says what holds, or throws what does not. */
    private void link(String step, Verdict otherwise, IOSupplier<String> check) throws IOException {
        try {
            evidence.add(new Evidence(step, true, check.get()));
        } catch (StackException | SourceException e) {
            evidence.add(new Evidence(step, false, String.valueOf(e.getMessage())));
            broken = broken.or(() -> Optional.of(otherwise));
        }
    }

    private String lock() {
        String locked = selection.node(instance).hash();
        String actual = selection.recomputeHash(instance);
        if (!actual.equals(locked)) {
            throw new StackException(
                    "The lock has the hash " + locked + ", but the descriptor and pins give " + actual + ".");
        }
        Descriptor descriptor = instance.descriptor();
        descriptor.release(instance.version()).origin().ifPresent(origin -> declared(Node.Role.SOURCE, origin));
        instance.select(descriptor.extraSources()).forEach(extra -> declared(Node.Role.EXTRA, extra.origin()));
        instance.select(descriptor.patches()).forEach(patch -> declared(Node.Role.PATCH, patch.origin()));
        return "The descriptor and pins give the lock's hash, " + locked + ".";
    }

    private void declared(Node.Role role, Origin origin) {
        Pin pin = selection.pin(instance, role, origin);
        List<String> digests =
                origin instanceof Origin.Download download ? instance.select(download.sha256()) : List.of();
        if (!digests.isEmpty() && !digests.contains(pin.sha256())) {
            throw new StackException("The lock pins " + pin.name() + " to " + pin.sha256() + ", but the descriptor to "
                    + digests.get(0) + ".");
        }
    }

    private String signature() throws IOException {
        Coordinates at = subject.store().coordinates(instance);
        Signed found = subject.fetch(at).orElseThrow(() -> absent(at));
        String sha256 = found.sha256();
        Optional<String> listed =
                subject.listed(instance).map(Manifest.Bundle::sha256).filter(it -> !it.isEmpty());
        if (listed.isPresent() && !listed.get().equals(sha256)) {
            throw new StackException(
                    "The manifest lists " + at + " with sha256 " + listed.get() + ", but it has " + sha256 + ".");
        }
        String reason = clause(at, () -> subject.store().trust(instance, found));
        bundle = Optional.of(found);
        return at + ": " + reason + ".";
    }

    private String provenance() throws IOException {
        Coordinates at = subject.store().coordinates(instance).provenance();
        Signed found = subject.fetch(at).orElseThrow(() -> absent(at));
        clause(at, () -> subject.store().trust(found));
        Provenance stated = clause(at, () -> Provenance.read(found.file()));
        String sha256 = bundle.isPresent() ? bundle.get().sha256() : stated.sha256();
        Provenance expected = Provenance.of(subject.graph(), instance, sha256, stated.builder());
        agree("bundle", stated.sha256(), expected.sha256());
        agree("request", stated.parameters(), expected.parameters());
        // Addresses may change without a rebuild; what was found there may not.
        agree(
                "sources",
                new TreeSet<>(stated.inputs().values()),
                new TreeSet<>(expected.inputs().values()));
        agree("dependencies", stated.dependencies(), expected.dependencies());
        provenance = Optional.of(stated);
        return "It names this bundle, hash, sources and dependencies. Built by hpc-maven-plugin "
                + stated.builder().pluginVersion() + " on "
                + stated.builder().system().os() + ".";
    }

    private String source(Pin pin) throws IOException {
        sources.fetch(instance, pin);
        return pin.name() + " has the pinned sha256, " + pin.sha256() + ".";
    }

    private String upstream(Pin pin) throws IOException {
        if (pin instanceof Pin.Git git && git.ref().kind() == GitRef.Kind.TAG) {
            String now = sources.store().resolve(sources.request(git.url(), git.ref()));
            if (!now.equals(git.commit())) {
                throw new StackException(
                        "The tag " + git.ref().name() + " has moved from " + git.commit() + " to " + now + ".");
            }
        }
        Optional<String> change = sources.store()
                .checkUpstream(
                        sources.source(instance.spec(), instance.descriptor().folder(), pin));
        if (change.isPresent()) {
            throw new StackException(change.get());
        }
        return pin.name() + " still gives the pinned content.";
    }

    private static void agree(String what, Object stated, Object expected) {
        if (!stated.equals(expected)) {
            throw new StackException(
                    "For the " + what + " it states " + stated + ", but should state " + expected + ".");
        }
    }

    private StackException absent(Coordinates at) {
        return new StackException("No repository has " + at + ". "
                + String.join(" ", subject.store().unreachable()));
    }

    private static <T> T clause(Coordinates at, IOSupplier<T> check) throws IOException {
        try {
            return check.get();
        } catch (StackException e) {
            throw new StackException(at + ": " + e.getMessage() + ".");
        }
    }
}
