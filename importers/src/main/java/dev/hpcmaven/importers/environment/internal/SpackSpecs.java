package dev.hpcmaven.importers.environment.internal;

import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.spack.internal.Names;
import dev.hpcmaven.importers.spack.internal.SpackSpec;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.VersionRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Reads and combines an environment's specs. What a descriptor has no variant for, such as flags, stays among the variants. */
final class SpackSpecs {
    private SpackSpecs() {}

    /** Throws a {@link StackException} for syntax that has no meaning here, such as a hash. */
    static Spec parse(String text) {
        List<SpackSpec> written;
        try {
            written = SpackSpec.parse(text);
        } catch (PyException e) {
            throw new StackException("\"" + text + "\" is not a spec that can be converted.");
        }
        List<Spec> nodes = new ArrayList<>();
        // Each % speaks of the last ^ before it, or else of the root.
        int owner = 0;
        for (SpackSpec node : written) {
            String compiler = Names.ofCompiler(node.name());
            if (node.edge().equals("%") && Names.COMPILERS.contains(compiler)) {
                Spec wanted = Spec.of(compiler, versions(node), Settings.NONE);
                // Before Spack 1.0, the variants after a compiler were the package's.
                Spec rest = convert("", VersionRange.ANY, node).withCompiler(Optional.of(wanted));
                nodes.set(owner, constrain(nodes.get(owner), rest));
            } else {
                owner = node.edge().equals("%") ? owner : nodes.size();
                nodes.add(convert(Names.ofPackage(node.name().replaceFirst(".*\\.", "")), versions(node), node));
            }
        }
        return nodes.stream().skip(1).map(SpackSpecs::below).reduce(nodes.get(0), SpackSpecs::constrain);
    }

    private static VersionRange versions(SpackSpec node) {
        return node.versions().matches(":?") ? VersionRange.ANY : VersionRange.parse(node.versions());
    }

    private static Spec convert(String name, VersionRange versions, SpackSpec written) {
        Spec all = node(name, versions, written.settings());
        return new Spec(
                name,
                versions,
                filter(all.variants(), (key, any) -> !written.propagated().contains(key)),
                Optional.empty(),
                all.platform(),
                all.target(),
                List.of(),
                filter(all.variants(), (key, any) -> written.propagated().contains(key)),
                name.isEmpty() ? List.of() : written.virtuals());
    }

    static Settings filter(Settings settings, BiPredicate<String, SortedSet<String>> keep) {
        SortedMap<String, SortedSet<String>> kept = new TreeMap<>(settings.values());
        kept.entrySet().removeIf(entry -> !keep.test(entry.getKey(), entry.getValue()));
        return new Settings(kept);
    }

    static Spec node(String name, VersionRange versions, Map<String, String> settings) {
        SortedMap<String, SortedSet<String>> variants = new TreeMap<>();
        settings.forEach((key, value) -> variants.put(key, new TreeSet<>(Arrays.asList(value.split(",")))));
        List.of("platform", "target", "arch").forEach(variants::remove);
        String[] triple = (settings.getOrDefault("arch", "") + "--").split("-", -1);
        return new Spec(
                name,
                versions,
                new Settings(variants),
                Optional.empty(),
                settings.getOrDefault("platform", triple[0]).replaceFirst("^(linux|None)$", ""),
                settings.getOrDefault("target", triple[2]),
                List.of());
    }

    /** The same as a {@code ^} part. */
    static Spec below(Spec dependency) {
        return new Spec("", VersionRange.ANY, Settings.NONE, Optional.empty(), "", "", List.of(dependency));
    }

    static Spec named(String name) {
        return Spec.of(name, VersionRange.ANY, Settings.NONE);
    }

    /** Both at once. Where they differ, the first wins. */
    static Spec constrain(Spec one, Spec other) {
        Map<String, Spec> dependencies = new LinkedHashMap<>();
        Stream.concat(one.dependencies().stream(), other.dependencies().stream())
                .forEach(it -> dependencies.merge(it.name(), it, SpackSpecs::constrain));
        return new Spec(
                one.name().isEmpty() ? other.name() : one.name(),
                one.versions().equals(VersionRange.ANY) ? other.versions() : one.versions(),
                merge(
                        one.variants(),
                        filter(
                                other.variants(),
                                (key, any) -> !one.propagated().values().containsKey(key))),
                one.compiler().or(other::compiler),
                one.platform().isEmpty() ? other.platform() : one.platform(),
                one.target().isEmpty() ? other.target() : one.target(),
                List.copyOf(dependencies.values()),
                merge(one.propagated(), other.propagated()),
                Stream.concat(one.virtuals().stream(), other.virtuals().stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    private static Settings merge(Settings winning, Settings other) {
        SortedMap<String, SortedSet<String>> values = new TreeMap<>(other.values());
        values.putAll(winning.values());
        return new Settings(values);
    }
}
