package dev.hpcmaven.lockfile.graph;

import dev.hpcmaven.lockfile.descriptor.Dependency;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Draws a graph as indented text. */
public final class TreePrinter {
    private final Predicate<Instance> shown;
    private final Set<Instance> expanded = new HashSet<>();
    private final List<String> lines = new ArrayList<>();

    private TreePrinter(Predicate<Instance> shown) {
        this.shown = shown;
    }

    /** The whole graph. A package's dependencies are listed where it first appears. */
    public static List<String> tree(List<Instance> roots) {
        return new TreePrinter(instance -> true).print(roots);
    }

    /** Only the paths that lead to one of {@code goals}. */
    public static List<String> pathsTo(List<Instance> roots, Collection<Instance> goals) {
        return new TreePrinter(Set.copyOf(leadingTo(roots, goals))::contains).print(roots);
    }

    /** The goals and all that needs them, each after what it needs. */
    public static List<Instance> leadingTo(List<Instance> roots, Collection<Instance> goals) {
        Set<Instance> wanted = Set.copyOf(goals);
        Set<Instance> onPath = new LinkedHashSet<>();
        for (Instance instance : Instance.closure(roots, Instance::needs)) {
            if (wanted.contains(instance) || instance.needs().stream().anyMatch(onPath::contains)) {
                onPath.add(instance);
            }
        }
        return List.copyOf(onPath);
    }

    private List<String> print(List<Instance> roots) {
        roots.stream().filter(shown).forEach(root -> print(root, "", "", List.of()));
        return lines;
    }

    private void print(Instance instance, String branch, String indent, List<String> given) {
        List<Instance.Link> links =
                instance.links().stream().filter(link -> shown.test(link.to())).toList();
        boolean first = expanded.add(instance);
        List<String> remarks = new ArrayList<>(given);
        if (instance.isExternal()) {
            remarks.add("external");
        }
        if (!first && !links.isEmpty()) {
            remarks.add("see above");
        }
        lines.add(branch
                + instance
                + instance.compiler().map(compiler -> " %" + compiler).orElse("")
                + (remarks.isEmpty() ? "" : " (" + String.join(", ", remarks) + ")"));
        for (int i = 0; first && i < links.size(); i++) {
            boolean last = i == links.size() - 1;
            Instance.Link link = links.get(i);
            print(link.to(), indent + (last ? "\\- " : "+- "), indent + (last ? "   " : "|  "), remarks(link));
        }
    }

    private static List<String> remarks(Instance.Link link) {
        List<String> remarks = new ArrayList<>();
        link.virtuals().forEach(virtual -> remarks.add("as " + virtual));
        if (!link.types().contains(Dependency.Type.LINK)) {
            link.types().forEach(type -> remarks.add(type.toString()));
        }
        return remarks;
    }
}
