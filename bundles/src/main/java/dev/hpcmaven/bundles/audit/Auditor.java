package dev.hpcmaven.bundles.audit;

import dev.hpcmaven.bundles.Once;
import dev.hpcmaven.bundles.Options;
import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.attestation.SystemPackages;
import dev.hpcmaven.bundles.build.BuildHost;
import dev.hpcmaven.bundles.build.NativeBuild;
import dev.hpcmaven.bundles.build.WorkRoot;
import dev.hpcmaven.bundles.install.Claims;
import dev.hpcmaven.bundles.manifest.Manifest;
import dev.hpcmaven.bundles.manifest.Manifests;
import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.publish.SourceMirror;
import dev.hpcmaven.bundles.report.AuditReport;
import dev.hpcmaven.bundles.report.Evidence;
import dev.hpcmaven.bundles.report.Finding;
import dev.hpcmaven.bundles.report.Verdict;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.bundles.repository.Signed;
import dev.hpcmaven.bundles.slurm.JobException;
import dev.hpcmaven.bundles.slurm.SlurmHost;
import dev.hpcmaven.bundles.sources.LockedSources;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.internal.Libcs;
import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Graph;
import dev.hpcmaven.mirrors.Listener;
import dev.hpcmaven.mirrors.files.Digests;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.io.function.IOFunction;

/**
 * Audits a stack. Each package is built again against the audited bundles of its dependencies, so one difference does
 * not spread to the packages above it. Nothing installed or published is changed.
 */
public final class Auditor {
    private final Options options;
    private final Listener listener;
    private final OpenStack subject;
    private final AuditScope scope;
    private final Scratch scratch;
    private final BuildGraph graph;
    private final LockedSources sources;
    private final Comparison comparison;
    private final Once<Instance, Chain> chains;
    private final Once<Instance, Path> rebuilds = new Once<>(this::rebuild);
    private final boolean onCluster;
    private final IOFunction<IOFunction<Instance, Path>, WorkRoot> newRoot;

    /** @param newRoot makes a work root, given the way to each dependency's bundle */
    private Auditor(
            Options options,
            Listener listener,
            OpenStack subject,
            AuditScope scope,
            Scratch scratch,
            LockedSources sources,
            Comparison comparison,
            boolean onCluster,
            IOFunction<IOFunction<Instance, Path>, WorkRoot> newRoot) {
        this.options = options;
        this.listener = listener;
        this.onCluster = onCluster;
        this.newRoot = newRoot;
        this.subject = subject;
        this.scope = scope;
        this.scratch = scratch;
        this.graph = subject.graph();
        this.sources = sources;
        this.comparison = comparison;
        this.chains = new Once<>(instance -> new Chain(subject, sources, instance, scope.upstream()));
    }

    /** Writes {@code audit.json} and {@code audit.html}, and then throws a {@link StackException} unless all is well. */
    public static void run(Workshop workshop, OpenStack subject, AuditScope scope, Scratch scratch) throws IOException {
        run(workshop, subject, scope, scratch, List.of("mvn"));
    }

    /** The same. {@code maven} is the command with which the user reaches this run's repositories and keys, without a goal. */
    public static void run(Workshop workshop, OpenStack subject, AuditScope scope, Scratch scratch, List<String> maven)
            throws IOException {
        Options options = workshop.options();
        BuildGraph graph = subject.graph();
        boolean deployed = subject.manifest().filter(Manifest::sources).isPresent();
        LockedSources sources = workshop.sources(
                deployed ? List.of(SourceMirror.pattern(subject.id().group())) : List.of());
        EarlierRules earlier = new EarlierRules(
                maven,
                subject,
                () -> new Manifests(workshop).pinned(graph.selection().lock().parents()));
        Comparison comparison = new Comparison(
                options.output(),
                new Libcs(graph.selection(), workshop.machine().libc(), graph.externals()),
                graph,
                earlier,
                new Once<>(any -> SystemPackages.of(graph)));
        FileTrees.delete(options.output().resolve("audit"));
        // One job more than an install on this machine uses.
        try (Claims claims = Claims.forAudit(options, workshop.listener());
                BuildHost host = SlurmHost.orLocal(workshop, graph, options.jobs() + 1)) {
            Auditor auditor = new Auditor(
                    options,
                    workshop.listener(),
                    subject,
                    scope,
                    scratch,
                    sources,
                    comparison,
                    host instanceof SlurmHost,
                    bundles -> new WorkRoot(workshop, host, graph, bundles));
            new AuditOutput(auditor.report(), options.output(), workshop::signingKey, workshop.listener())
                    .write(scope.sign());
        }
    }

    private AuditReport report() throws IOException {
        List<Finding> findings = findings(chosen());
        Graph audited = graph.selection().graph();
        return new AuditReport(
                subject.id().toString(),
                audited.target().platform().toString(),
                List.copyOf(audited.profiles()),
                options.pluginVersion(),
                Instant.now(),
                conditions(),
                findings);
    }

    private List<Instance> chosen() {
        // Binaries that may not be passed on have no published bundle. Their pins are checked where a rebuild needs
        // them.
        List<Instance> runtime = subject.runtime().stream()
                .filter(it -> !it.isTaken() || it.descriptor().about().redistribute())
                .toList();
        List<Instance> named = scope.packages().stream()
                .flatMap(name -> graph.selection().named(name).stream())
                .toList();
        List<Instance> chosen = graph.built().stream()
                .filter(instance -> scope.packages().isEmpty()
                        ? runtime.contains(instance)
                                || subject.fetch(subject.store()
                                                .coordinates(instance)
                                                .signature())
                                        .isPresent()
                        : named.contains(instance))
                .toList();
        if (chosen.isEmpty()) {
            throw new StackException(
                    "There is nothing to audit: externals come from the machine, and have no bundles.");
        }
        return chosen;
    }

    /** Starts from the top of the graph, which is the opposite of an install's order. */
    private List<Finding> findings(List<Instance> chosen) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(options.jobs());
        try {
            Deque<Future<Finding>> pending = new ArrayDeque<>();
            for (int i = chosen.size() - 1; i >= 0; i--) {
                Instance instance = chosen.get(i);
                pending.addFirst(threads.submit(() -> finding(instance)));
            }
            List<Finding> findings = new ArrayList<>();
            for (Future<Finding> finding : pending) {
                findings.add(Once.await(finding));
            }
            return findings;
        } finally {
            threads.shutdownNow();
        }
    }

    private Finding finding(Instance instance) throws IOException {
        Chain chain = chains.get(instance);
        List<Evidence> evidence = new ArrayList<>(chain.evidence());
        Optional<Comparison.Result> early = withoutRebuilding(chain);
        String rebuiltSha256 = "";
        Comparison.Result result;
        try {
            if (early.isPresent()) {
                result = early.get();
            } else {
                Path rebuilt = rebuilds.get(instance);
                rebuiltSha256 = Digests.sha256(rebuilt);
                result = comparison.judge(
                        instance,
                        chain.bundle().orElseThrow().file(),
                        rebuilt,
                        chain.builder().orElseThrow());
                evidence.add(new Evidence(
                        "rebuild",
                        result.verdict() == Verdict.IDENTICAL,
                        "The new bundle has sha256 " + rebuiltSha256 + "."));
            }
        } catch (StackException | JobException e) {
            result = comparison.failed(
                    instance, String.valueOf(e.getMessage()), chain.builder().orElseThrow());
            evidence.add(new Evidence("rebuild", false, "The build failed."));
        }
        listener.progress(instance + ": " + result.verdict());
        return new Finding(
                instance.name(),
                instance.version().toString(),
                instance.toString(),
                Fingerprint.abbreviate(graph.id(instance)),
                instance.needs().stream()
                        .filter(it -> !it.isExternal())
                        .map(graph::id)
                        .map(Fingerprint::abbreviate)
                        .toList(),
                result.verdict(),
                result.accepted(),
                result.advice(),
                evidence,
                result.differences(),
                chain.bundle().isPresent() ? chain.bundle().get().sha256() : "",
                rebuiltSha256,
                result.diffoscope());
    }

    private Optional<Comparison.Result> withoutRebuilding(Chain chain) {
        if (chain.broken().isPresent()) {
            String advice = chain.broken().get() == Verdict.UNVERIFIED
                    ? "Do not use this bundle until its publisher has explained or mended the broken link."
                    : "Pass a mirror that has the pinned sources with -Dhpc.mirror, or have them deployed with -Dhpc.deploySources.";
            return Optional.of(Comparison.Result.of(chain.broken().get(), advice));
        }
        return scope.rebuild() ? Optional.empty() : Optional.of(Comparison.Result.of(Verdict.NOT_REBUILT, ""));
    }

    private Path rebuild(Instance instance) throws IOException {
        WorkRoot.needs(instance).stream().filter(Instance::isExternal).forEach(graph::external);
        Path bundle = scratch.newFile(subject.store().coordinates(instance));
        Path logs = options.output().resolve("audit").resolve("logs");
        // A root of its own: in another's, this package's place holds the audited bundle.
        try (WorkRoot root = newRoot.apply(this::dependency)) {
            new NativeBuild(root, instance, sources, logs, step -> listener.progress(instance + ": " + step))
                    .run(bundle);
        }
        return bundle;
    }

    /** A dependency whose bundle is missing or untrusted is built from source instead. */
    private Path dependency(Instance instance) throws IOException {
        Optional<Signed> trusted = chains.get(instance).bundle();
        return trusted.isPresent() ? trusted.get().file() : rebuilds.get(instance);
    }

    private List<String> conditions() {
        if (!scope.rebuild()) {
            return List.of("Nothing was built again: only the chain of evidence was checked.");
        }
        return List.of(
                "Built in a new work folder, at a later time, in the opposite order, "
                        + (onCluster ? "in Slurm jobs." : "with " + (options.jobs() + 1) + " jobs."),
                "Dependencies were unpacked from the audited bundles.",
                "Run by the user " + System.getProperty("user.name") + " on Java "
                        + Runtime.version().feature() + ".",
                options.sandbox()
                        ? "Built under bubblewrap, with no network and another host name."
                        : "Built without a sandbox, under this machine's host name.");
    }
}
