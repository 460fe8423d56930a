package dev.hpcmaven.bundles.audit.internal;

import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.repository.BundleStore;
import dev.hpcmaven.bundles.repository.Repository;
import dev.hpcmaven.bundles.repository.Signed;
import dev.hpcmaven.bundles.signing.TrustedKeys;
import dev.hpcmaven.bundles.signing.Verdict;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.mirrors.Listener;
import dev.hpcmaven.mirrors.files.Digests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The keys of those whose rebuilds a user counts on, and how many of them each bundle needs. */
public final class Auditors {
    private final TrustedKeys keys;
    private final int needed;

    /** For each bundle's digest, the fingerprints of those who have rebuilt it identically. */
    private final Map<String, Set<String>> witnesses = new HashMap<>();

    private final List<String> passedOver = new ArrayList<>();

    public Auditors(List<Path> keyFiles, int needed) throws IOException {
        if (keyFiles.isEmpty()) {
            throw new StackException("-Dhpc.minAudits needs the auditors' public keys: -Dhpc.auditors=FILE,FILE");
        } else if (needed < 1) {
            throw new StackException("-Dhpc.minAudits must be 1 or more, and is " + needed
                    + ". To install without audits, leave out -Dhpc.auditors too.");
        }
        this.keys = TrustedKeys.of(keyFiles);
        this.needed = needed;
    }

    /** Throws a {@link StackException} unless enough of them have rebuilt each bundle that an install would use. */
    public void require(OpenStack stack, List<Repository> repositories, Listener listener) throws IOException {
        for (Repository repository : repositories) {
            try {
                read(stack, repository);
            } catch (IOException e) {
                passedOver.add("The repository " + repository.name() + " is unreachable: " + e.getMessage());
            }
        }
        List<String> lacking = new ArrayList<>();
        for (Instance instance : stack.runtime()) {
            if (!instance.isExternal()) {
                shortfall(stack, instance).ifPresent(reason -> lacking.add("  " + instance + ": " + reason));
            }
        }
        if (!lacking.isEmpty()) {
            lacking.addAll(passedOver);
            throw new StackException("Each bundle must have been rebuilt identically by " + needed
                    + " of the auditors. These have not:\n" + String.join("\n", lacking)
                    + "\nNothing was installed. An auditor adds a statement with: mvn hpc:audit -Dhpc.stack="
                    + stack.id() + " -Dhpc.sign -Dhpc.deployAudit");
        }
        listener.progress("Each bundle has been rebuilt identically by at least " + needed + " of the auditors.");
    }

    /** A bundle that an earlier version of the stack had too keeps its audits. */
    private void read(OpenStack stack, Repository repository) throws IOException {
        for (String version : repository.versions(
                stack.id().group(), Statements.coordinates(stack.id(), "").name())) {
            Optional<Signed> statement = version.matches("\\w[\\w.+-]*")
                    ? Signed.get(repository, Statements.coordinates(stack.id(), version))
                    : Optional.empty();
            if (statement.isPresent()) {
                try {
                    count(statement.get());
                } catch (StackException e) {
                    passedOver.add("Passed over " + statement.get().at() + ": " + e.getMessage() + ".");
                }
            }
        }
    }

    private void count(Signed statement) throws IOException {
        Verdict verdict = statement.verify(keys);
        if (!(verdict instanceof Verdict.Trusted auditor)) {
            throw new StackException(verdict.describe());
        }
        for (String digest : Statements.identical(statement.file())) {
            witnesses.computeIfAbsent(digest, any -> new HashSet<>()).add(auditor.fingerprint());
        }
    }

    /** Goes by the file that would be unpacked, which need not be the one that the manifest lists. */
    private Optional<String> shortfall(OpenStack stack, Instance instance) throws IOException {
        BundleStore store = stack.store();
        Optional<BundleStore.Found> found = store.find(instance);
        if (found.isEmpty()) {
            return Optional.of("no repository has its bundle");
        }
        Set<String> all = witnesses.getOrDefault(Digests.sha256(found.get().file()), Set.of());
        Set<String> others = new HashSet<>(all);
        stack.manifest().ifPresent(manifest -> others.remove(manifest.signer()));
        Optional<Signed> bundle = store.companion(store.coordinates(instance));
        if (bundle.isPresent() && bundle.get().verify(keys) instanceof Verdict.Trusted builder) {
            others.remove(builder.fingerprint());
        }
        return Optional.of(others.size() + " of " + needed
                        + (others.size() < all.size()
                                ? "; its builder's and its publisher's own audits do not count"
                                : ""))
                .filter(any -> others.size() < needed);
    }
}
