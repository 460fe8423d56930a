package dev.hpcmaven.bundles.install;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.bundles.archive.BundleIdentity;
import dev.hpcmaven.bundles.attestation.Provenance;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Node;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOFunction;

/** Says in words why a package's build id is not that of an earlier build, following dependencies to the first cause. */
final class Causes {
    /**
     * One change.
     *
     * @param owner the package of which {@code change} speaks; empty for a change of the machine or the plugin
     */
    record Cause(String owner, String change) {
        String toldOf(Instance instance) {
            return owner.isEmpty() ? change : (owner.equals(instance.name()) ? "its " : owner + "'s ") + change;
        }
    }

    /** A package as provenance names it, such as {@code zlib@1.3+pic}. */
    private record Named(String name, String version, String variants) {
        private static final Pattern PARTS = Pattern.compile("([^@+~ ]*)@?([^+~ ]*) ?(.*)", Pattern.DOTALL);

        static Named parse(String spec) {
            MatchResult parts = PARTS.matcher(spec).results().findFirst().orElseThrow();
            return new Named(parts.group(1), parts.group(2), parts.group(3));
        }
    }

    private final BuildGraph graph;
    private final IOFunction<BundleIdentity, Optional<Provenance>> history;
    private final Map<List<Object>, List<Cause>> known = new HashMap<>();

    Causes(BuildGraph graph, IOFunction<BundleIdentity, Optional<Provenance>> history) {
        this.graph = graph;
        this.history = history;
    }

    /** What sets {@code instance} apart from another build of its package, its own changes first. Never empty. */
    List<Cause> between(BundleIdentity earlier, Instance instance) throws IOException {
        List<Object> key = List.of(earlier, instance);
        List<Cause> causes = known.get(key);
        if (causes == null) {
            Optional<Provenance> before = history.apply(earlier);
            causes = before.isPresent() ? compare(before.get(), instance) : List.of(untold(earlier, instance));
            known.put(key, causes);
        }
        return causes;
    }

    private static Cause untold(BundleIdentity earlier, Instance instance) {
        return earlier.version().equals(instance.version().toString())
                ? new Cause(
                        instance.name(), "build is not " + earlier.folder() + ", whose provenance no repository has")
                : changed(
                        instance.name(),
                        "version",
                        earlier.version(),
                        instance.version().toString());
    }

    private List<Cause> compare(Provenance before, Instance instance) throws IOException {
        Provenance now = Provenance.of(graph, instance, "", before.builder());
        String name = instance.name();
        Named old = Named.parse(before.parameters().spec());
        Named fresh = Named.parse(instance.toString());
        Set<Cause> causes = new LinkedHashSet<>();
        if (old.version().equals(fresh.version())) {
            inputs(name, before.inputs(), now.inputs(), causes);
        } else {
            causes.add(changed(name, "version", old.version(), fresh.version()));
        }
        if (!old.variants().equals(fresh.variants())) {
            causes.add(changed(name, "variants", old.variants(), fresh.variants()));
        }
        dependencies(instance, before.dependencies(), causes);
        // The node hash covers dependencies too, so it gives a recipe's change away only where nothing else changed.
        if (causes.isEmpty()
                && !before.parameters().nodeHash().equals(now.parameters().nodeHash())) {
            causes.add(new Cause(name, "build arguments, steps or exports changed"));
        }
        if (!before.parameters().target().equals(now.parameters().target())) {
            causes.add(new Cause("", "the target " + before.parameters().target() + " is now " + instance.target()));
        }
        if (!before.builder().libc().equals(graph.libc(instance))) {
            causes.add(new Cause("", before.builder().libc() + " is now " + graph.libc(instance)));
        }
        if (before.builder().rules() != BuildGraph.RULES) {
            causes.add(new Cause(
                    "",
                    "the build rules changed since plugin " + before.builder().pluginVersion()));
        }
        // Provenance records all else that an id covers.
        return causes.isEmpty()
                ? List.of(new Cause(name, "site settings changed: what a module sets, or the C++ or Fortran compiler"))
                : List.copyOf(causes);
    }

    /** An input that only has a new address changes nothing. */
    private static void inputs(String name, Map<String, String> before, Map<String, String> now, Set<Cause> causes) {
        now.forEach((input, digest) -> {
            if (!before.containsValue(digest)) {
                boolean replaced = before.containsKey(input) || isSource(input);
                causes.add(new Cause(
                        name, isSource(input) ? "source changed" : input + (replaced ? " changed" : " is new")));
            }
        });
        before.forEach((input, digest) -> {
            if (!now.containsValue(digest) && !now.containsKey(input) && !isSource(input)) {
                causes.add(new Cause(name, input + " is gone"));
            }
        });
    }

    private static boolean isSource(String input) {
        return input.startsWith(Node.Role.SOURCE + " ");
    }

    private void dependencies(Instance instance, Map<String, String> before, Set<Cause> causes) throws IOException {
        Map<String, String> unmatched = new TreeMap<>(before);
        instance.needs().forEach(needed -> unmatched.values().remove(graph.id(needed)));
        for (Instance needed : instance.needs().stream()
                .distinct()
                .filter(it -> !before.containsValue(graph.id(it)))
                .toList()) {
            Optional<String> namesake = unmatched.keySet().stream()
                    .filter(it -> Named.parse(it).name().equals(needed.name()))
                    .findFirst();
            if (namesake.isEmpty()) {
                causes.add(new Cause(instance.name(), "dependency " + needed + " is new"));
            } else {
                causes.addAll(
                        below(Named.parse(namesake.get()), requireNonNull(unmatched.remove(namesake.get())), needed));
            }
        }
        unmatched.keySet().forEach(gone -> causes.add(new Cause(instance.name(), "dependency " + gone + " is gone")));
    }

    private List<Cause> below(Named old, String oldId, Instance needed) throws IOException {
        Named fresh = Named.parse(needed.toString());
        if (!needed.isExternal()) {
            return between(new BundleIdentity(old.name(), old.version(), oldId), needed);
        }
        if (!old.version().equals(fresh.version())) {
            return List.of(new Cause("", old.name() + " " + old.version() + " is now " + fresh.version()));
        }
        return List.of(
                old.variants().equals(fresh.variants())
                        ? new Cause(old.name(), "declaration, descriptor or target triple changed")
                        : changed(old.name(), "variants", old.variants(), fresh.variants()));
    }

    private static Cause changed(String owner, String what, String from, String to) {
        return new Cause(
                owner,
                what + " changed from " + (from.isEmpty() ? "none" : from) + " to " + (to.isEmpty() ? "none" : to));
    }
}
