package dev.hpcmaven.bundles.toolchain;

import java.util.ArrayList;
import java.util.Collection;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.descriptor.Language;
import java.util.LinkedHashMap;
import java.util.List;
import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.graph.Lookups;
import java.util.Map;
import java.util.Optional;
import dev.hpcmaven.lockfile.graph.Places;
import dev.hpcmaven.lockfile.lock.Selection;
import java.util.Set;
import java.util.SortedSet;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.stack.StackFile;

import java.util.TreeSet;
import dev.hpcmaven.lockfile.spec.Truth;
/**
 * What a graph needs of one external.
 *
 * @param key its node's
 * @param demands the specs that it must meet, each with the place that says so
 * @param commands the keys of the programs that it must have
 * @param users the packages that need it
 */
public record Wanted(String key, Instance assumed, List<Located<Spec>> demands, Set<String> commands, SortedSet<String> users) {
    /** What {@code selection}, and the request that it was locked for, need of each of its externals. */
    public static List<Wanted> of(Selection selection, List<Located<Spec>> requested) {
        Map<Instance, Wanted> wanted = new LinkedHashMap<>();
        selection.all().stream().filter(Instance::isExternal).forEach(external -> wanted.put(external, start(selection.node(external).key(), external, requested)));
        for (Instance user : selection.all()) {
            user.compiler().map(wanted::get).ifPresent(compiler -> {
                compiler.users.add(user.name());
                user.descriptor().languages().forEach(language -> compiler.commands.add(language.command()));
            });
            for (Instance.Link link : user.links()) {
                Wanted external = wanted.get(link.to());
                if (external != null) {
                    external.users.add(user.name());
                    external.demands.addAll(demands(user, link));
                }
            }
        }
        return List.copyOf(wanted.values());
    }

    private static Wanted start(String key, Instance external, List<Located<Spec>> requested) {
        List<Located<Spec>> demands = new ArrayList<>();
        demands.add(new Located<>(external.spec(), new Location(StackFile.NAME, 0, "")));
        requested.stream().filter(spec -> spec.value().name().equals(external.name())).forEach(demands::add);
        Set<String> commands = new TreeSet<>();
        external.descriptor().detection().ifPresent(detection -> commands.addAll(
                detection.isCompiler() ? Set.of(Language.C.command()) : detection.commands().keySet()));
        return new Wanted(key, external, demands, commands, new TreeSet<>());
    }

    private static List<Located<Spec>> demands(Instance user, Instance.Link link) {
        Lookups lookups = new Lookups(user, Places.SYMBOLIC);
        return user.select(user.descriptor().depends()).stream()
                .filter(dependency -> link.answersTo(dependency.name()))
                .map(dependency -> new Located<>(
                        lookups.resolve(dependency),
                        dependency.spec().at()))
                .toList();
    }

    public String name() {
        return assumed.name();
    }

    /** The first demand that {@code found} is known to miss. Variants that nobody declared are taken on trust. */
    Optional<Located<Spec>> missedBy(Spec found) {
        Instance candidate = new Instance(
                assumed.descriptor(), Instance.Kind.ASSUMED, found, assumed.target(), Optional.empty(), List.of());
        return demands.stream()
                .filter(demand -> candidate.satisfies(Spec.of(
                                demand.value().name(), demand.value().versions(), demand.value().variants()))
                        == Truth.FALSE)
                .findFirst();
    }
}
