package dev.hpcmaven.bundles.plan;

import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonObject;
import dev.hpcmaven.bundles.Json;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.lockfile.lock.Selection;
import java.util.List;
import java.util.Set;

/** The forms in which a locked graph is written for other programs. Both name a node by its key in the lock. */
public enum GraphFormat {
    /** For Graphviz. Externals are grey, and an edge that only a build needs is dashed. */
    DOT {
        @Override
        public String write(Selection selection, List<Instance> shown) {
            StringBuilder text =
                    new StringBuilder("digraph " + quote(selection.graph().toString()) + " {\n  node [shape=box];\n");
            Set<Instance> all = Set.copyOf(shown);
            Set<Instance> roots = Set.copyOf(selection.roots());
            for (Instance instance : shown) {
                String id = quote(selection.node(instance).key());
                text.append("  " + id + " [label="
                        + quote(instance
                                + instance.compiler().map(it -> " %" + it).orElse(""))
                        + (instance.isExternal() ? ", style=filled, fillcolor=lightgrey" : "")
                        + (roots.contains(instance) ? ", penwidth=2" : "") + "];\n");
                // An edge from every package to the machine's compiler would hide the rest.
                instance.compiler()
                        .filter(it -> !it.isExternal() && all.contains(it))
                        .ifPresent(it -> text.append(
                                "  " + id + " -> " + quote(selection.node(it).key()) + " [style=dotted];\n"));
                instance.links().stream()
                        .filter(link -> all.contains(link.to()))
                        .forEach(link -> text.append("  " + id + " -> "
                                + quote(selection.node(link.to()).key()) + " [style="
                                + (link.isRuntime() ? "solid" : "dashed")
                                + (link.virtuals().isEmpty()
                                        ? ""
                                        : ", label=" + quote(String.join(", ", link.virtuals())))
                                + "];\n"));
            }
            return text + "}\n";
        }
    },
    JSON {
        @Override
        public String write(Selection selection, List<Instance> shown) {
            Set<String> keys =
                    shown.stream().map(it -> selection.node(it).key()).collect(toSet());
            return Json.GSON.toJson(Json.object(
                            "format", FORMAT,
                            "platform", selection.graph().target().platform().toString(),
                            "target", selection.graph().target().toString(),
                            "profiles", List.copyOf(selection.graph().profiles()),
                            "roots",
                                    selection.graph().allRoots().stream()
                                            .filter(keys::contains)
                                            .toList(),
                            "nodes",
                                    shown.stream()
                                            .map(it -> node(selection.node(it), keys))
                                            .toList()))
                    + "\n";
        }
    };

    private static final int FORMAT = 1;

    /** The text for these instances of the graph, and the edges between them. */
    public abstract String write(Selection selection, List<Instance> shown);

    private static JsonObject node(Node node, Set<String> shown) {
        return Json.object(
                "key", node.key(),
                "name", node.name(),
                "version", node.spec().versions().exact().map(Object::toString),
                "spec", node.spec().concrete(),
                "hash", node.hash(),
                "external", node.external(),
                "compiler", node.compiler().filter(shown::contains),
                "depends",
                        node.edges().stream()
                                .filter(edge -> shown.contains(edge.to()))
                                .map(edge -> Json.object(
                                        "key",
                                        edge.to(),
                                        "types",
                                        edge.types().stream()
                                                .map(Object::toString)
                                                .toList(),
                                        "virtuals",
                                        List.copyOf(edge.virtuals())))
                                .toList());
    }

    private static String quote(String text) {
        return "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}
