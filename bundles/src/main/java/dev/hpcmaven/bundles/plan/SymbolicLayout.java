package dev.hpcmaven.bundles.plan;

import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Places;
import java.util.List;
import java.util.Map;

/** Names in place of paths, such as {@code ${papi.prefix}}. It assumes the usual subfolders. */
public record SymbolicLayout(int jobs) implements Layout {
    @Override
    public String root() {
        return "${root}";
    }

    @Override
    public String wrappers(Instance compiler) {
        return "${wrappers}";
    }

    @Override
    public List<String> folders(Instance dependency, List<String> candidates) {
        return dependency.isExternal() ? List.of() : List.of(prefix(dependency) + "/" + candidates.get(0));
    }

    @Override
    public List<String> pythonFolders(Instance dependency) {
        return List.of();
    }

    @Override
    public Map<String, String> variables(Instance dependency) {
        return Map.of();
    }

    @Override
    public String scratch(Instance instance) {
        return "${work}";
    }

    @Override
    public String prefix(Instance instance) {
        return Places.SYMBOLIC.prefix(instance);
    }

    @Override
    public String libdir(Instance instance) {
        return Places.SYMBOLIC.libdir(instance);
    }

    @Override
    public String command(Instance external, String key) {
        return Places.SYMBOLIC.command(external, key);
    }
}
