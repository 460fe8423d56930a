package dev.hpcmaven.bundles.toolchain.internal;

import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.Set;
import java.util.stream.IntStream;

/** Computes the build ids of a graph, under today's build rules and under every earlier version. Safe for use by several threads. */
public final class BuildIds {
    /** From this version on, an id covers the site's settings, and the compiler's C library in place of the machine's. */
    private static final int WITH_SITE_SETTINGS = 2;

    private final BuildGraph graph;
    private final SiteSettings site;

    /** The graph must know the ids of a package's dependencies by the time that its own is asked for. */
    public BuildIds(BuildGraph graph) {
        this.graph = graph;
        this.site = new SiteSettings(graph);
    }

    /** An external's id is the same under all rules, because published bundles reach it through a link that is named by it. */
    public String of(Instance instance, int rules) {
        Fingerprint id =
                new Fingerprint().add("node", graph.selection().node(instance).hash());
        if (instance.isExternal()) {
            return id.add(
                            "found",
                            instance.spec().toString(),
                            graph.external(instance).triple())
                    .finish();
        }
        id.add("rules", String.valueOf(rules))
                .add("target", instance.target().toString())
                .add(
                        "libc",
                        rules >= WITH_SITE_SETTINGS ? graph.libc(instance) : graph.machineLibc(),
                        instance.target().platform().toString());
        instance.needs().forEach(needed -> id.add("needs", graph.id(needed)));
        if (rules >= WITH_SITE_SETTINGS) {
            site.of(instance).forEach(setting -> id.add("site", setting));
        }
        return id.finish();
    }

    /** The id under the newest rules for which it is among {@code published}; without one, that under today's. */
    public String preferring(Instance instance, Set<String> published) {
        String today = of(instance, BuildGraph.RULES);
        return IntStream.iterate(BuildGraph.RULES, rules -> rules > 0 && !published.isEmpty(), rules -> rules - 1)
                .mapToObj(rules -> of(instance, rules))
                .filter(published::contains)
                .findFirst()
                .orElse(today);
    }
}
