package dev.hpcmaven.bundles.install;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.Once;
import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.archive.BundleIdentity;
import dev.hpcmaven.bundles.archive.BundleReader;
import dev.hpcmaven.bundles.environment.InstalledTree;
import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.repository.BundleStore;
import dev.hpcmaven.bundles.repository.Coordinates;
import dev.hpcmaven.bundles.repository.Repository;
import dev.hpcmaven.bundles.repository.Signed;
import dev.hpcmaven.bundles.repository.StackId;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.Processor;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;

/** What an install would do with each package, and why. It downloads no bundle or source, and takes no lock. */
public final class Status {
    private static final int SHOWN_CAUSES = 3;

    private enum Step {
        PRESENT,
        RESTORE,
        BUILD,
        UNNEEDED,
        EXTERNAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param time how long this build took, or for one that is to be made, the one that it replaces */
    private record Line(Instance instance, Step step, Optional<Duration> time, String reason) {}

    private final Repository local;
    private final OpenStack stack;
    private final BuildGraph graph;
    private final Root prefix;
    private final Set<String> groups = new LinkedHashSet<>();
    private final Once<Instance, Optional<BundleStore.Found>> offers;
    private final Once<BundleIdentity, Optional<PastBuild>> history = new Once<>(this::recall);
    private final Causes causes;
    private final Map<String, List<BundleIdentity>> installed = new HashMap<>();
    private final Set<String> inCurrentTree = new HashSet<>();

    private Status(Path installRoot, Repository local, OpenStack stack) throws IOException {
        this.local = local;
        this.stack = stack;
        this.graph = stack.graph();
        this.prefix = new Root(installRoot, graph);
        this.offers = new Once<>(stack.store()::peek);
        this.causes = new Causes(graph, build -> history.get(build).map(PastBuild::provenance));
        groups.add(stack.id().group());
        graph.selection()
                .lock()
                .parents()
                .forEach(parent -> groups.add(StackId.parse(parent.stack()).group()));
        graph.built()
                .forEach(instance ->
                        groups.add(stack.store().coordinates(instance).group()));
        for (Path entry : Files.isDirectory(prefix.path()) ? FileTrees.children(prefix.path()) : List.<Path>of()) {
            BundleReader.installed(entry)
                    .filter(build -> entry.endsWith(build.folder()))
                    .ifPresent(build -> installed
                            .computeIfAbsent(build.name(), any -> new ArrayList<>())
                            .add(build));
        }
        for (InstalledTree tree : InstalledTree.in(prefix.path())) {
            if (tree.family().equals(stack.id().group() + ":" + stack.id().name()) && tree.isCurrent()) {
                inCurrentTree.addAll(tree.uses());
            }
        }
    }

    /** A line for each package, after those that it needs, and the totals. */
    public static List<String> of(Workshop workshop, OpenStack stack) throws IOException {
        return new Status(workshop.options().prefix(), workshop.repositories().local(), stack).describe();
    }

    private List<String> describe() throws IOException {
        Survey survey = Survey.of(
                graph,
                stack.runtime().stream()
                        .filter(it -> !it.isExternal() && !isPresent(it))
                        .toList(),
                offers);
        Set<Instance> toBuild = Set.copyOf(survey.toBuild());
        List<Line> lines = new ArrayList<>();
        for (Instance instance : graph.selection().all()) {
            lines.add(toBuild.contains(instance) ? toBuild(instance) : other(instance, survey));
        }
        int width = Math.min(
                40,
                lines.stream()
                        .mapToInt(line -> line.instance().toString().length())
                        .max()
                        .orElse(1));
        List<String> text =
                new ArrayList<>(List.of(stack.id() + " (" + graph.selection().graph() + ") in " + prefix.path()));
        lines.forEach(line -> text.add(String.format(
                        "  %-8s %8s  %-" + width + "s  %s",
                        line.step(),
                        line.time().map(Status::words).orElse(""),
                        line.instance(),
                        line.reason())
                .stripTrailing()));
        Target target = graph.selection().graph().target();
        text.add("The target is " + target + ", and this machine's processor is " + Processor.target(target.platform())
                + (Processor.lacking(target).isEmpty() ? "." : ", which cannot run it."));
        text.add(totals(lines));
        return text;
    }

    private Line other(Instance instance, Survey survey) throws IOException {
        if (instance.isExternal()) {
            return new Line(
                    instance,
                    Step.EXTERNAL,
                    Optional.empty(),
                    graph.has(instance) ? graph.external(instance).prefix().toString() : "not on this machine");
        }
        if (isPresent(instance)) {
            // Asking remote repositories about each would make the commonest answer the slowest.
            Optional<Path> own = local.get(stack.store().coordinates(instance).provenance());
            return new Line(
                    instance,
                    Step.PRESENT,
                    own.isEmpty() ? Optional.empty() : PastBuild.read(own.get()).map(PastBuild::time),
                    "");
        }
        if (!survey.needed().contains(instance)) {
            return new Line(instance, Step.UNNEEDED, Optional.empty(), "only builds need it, and none of those is due");
        }
        return new Line(
                instance,
                Step.RESTORE,
                history.get(graph.identity(instance)).map(PastBuild::time),
                reason(instance, nearest(instance)) + "; "
                        + offers.get(instance).orElseThrow().trust());
    }

    private Line toBuild(Instance instance) throws IOException {
        boolean present = isPresent(instance);
        Optional<BundleIdentity> earlier = present ? Optional.of(graph.identity(instance)) : nearest(instance);
        return new Line(
                instance,
                Step.BUILD,
                earlier.isEmpty()
                        ? Optional.empty()
                        : history.get(earlier.get()).map(PastBuild::time),
                present
                        ? "it is installed, but a build needs its bundle, and no repository has a trusted one"
                        : reason(instance, earlier));
    }

    private String reason(Instance instance, Optional<BundleIdentity> earlier) throws IOException {
        if (inCurrentTree.contains(graph.identity(instance).folder())) {
            return "its folder is missing from the prefix";
        }
        if (earlier.isEmpty()) {
            return "no build of it is installed";
        }
        List<Causes.Cause> all = causes.between(earlier.get(), instance);
        return all.stream()
                        .limit(SHOWN_CAUSES)
                        .map(cause -> cause.toldOf(instance))
                        .collect(joining("; "))
                + (all.size() > SHOWN_CAUSES ? "; and " + (all.size() - SHOWN_CAUSES) + " more" : "");
    }

    /** The installed build that this one replaces: one that users have now, the most alike, and the latest. */
    private Optional<BundleIdentity> nearest(Instance instance) {
        List<BundleIdentity> all = installed.getOrDefault(instance.name(), List.of());
        List<BundleIdentity> current =
                all.stream().filter(it -> inCurrentTree.contains(it.folder())).toList();
        return (current.isEmpty() ? all : current)
                .stream()
                        .min(Comparator.<BundleIdentity, Boolean>comparing(
                                        it -> Uncheck.apply(history::get, it).isEmpty())
                                .thenComparing(it -> Uncheck.apply(causes::between, it, instance)
                                        .size())
                                .thenComparing(
                                        it -> Uncheck.apply(history::get, it)
                                                .map(PastBuild::finished)
                                                .orElse(Instant.MIN),
                                        Comparator.reverseOrder()));
    }

    private boolean isPresent(Instance instance) {
        return installed.getOrDefault(instance.name(), List.of()).contains(graph.identity(instance));
    }

    private Optional<PastBuild> recall(BundleIdentity build) throws IOException {
        for (String group : groups) {
            Optional<Signed> file =
                    stack.store().companion(Coordinates.ofBundle(group, build).provenance());
            if (file.isPresent()) {
                return PastBuild.read(file.get().file());
            }
        }
        return Optional.empty();
    }

    private static String totals(List<Line> lines) {
        Function<Step, List<Line>> with =
                step -> lines.stream().filter(line -> line.step() == step).toList();
        List<Line> builds = with.apply(Step.BUILD);
        List<Duration> times =
                builds.stream().flatMap(line -> line.time().stream()).toList();
        return builds.size() + " to build, " + with.apply(Step.RESTORE).size() + " to restore, "
                + with.apply(Step.PRESENT).size() + " present."
                + (times.isEmpty()
                        ? ""
                        : " The last builds of "
                                + (times.size() == builds.size() ? "those" : times.size() + " of those") + " took "
                                + words(times.stream().reduce(Duration.ZERO, Duration::plus)) + " in all.");
    }

    private static String words(Duration time) {
        if (time.toMinutes() < 2) {
            return Report.seconds(time) + " s";
        }
        return time.toHours() < 2
                ? time.toMinutes() + " min"
                : String.format(Locale.ROOT, "%.1f h", time.toMinutes() / 60.0);
    }
}
