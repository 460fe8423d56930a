package dev.hpcmaven.bundles.environment;

import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The environment in which one installed package is used.
 *
 * @param variables values to set
 * @param paths for each search path, the folders to put in front, the first of them foremost
 */
public record Usage(SortedMap<String, String> variables, SortedMap<String, List<String>> paths) {
    static final String LIBRARY_PATH = "LD_LIBRARY_PATH";

    private static final Map<String, List<String>> USUAL = Map.of(
            "PATH",
            List.of("bin", "sbin"),
            "MANPATH",
            List.of("share/man", "man"),
            "PKG_CONFIG_PATH",
            List.of("lib/pkgconfig", "lib64/pkgconfig", "share/pkgconfig"),
            "CMAKE_PREFIX_PATH",
            List.of(""),
            LIBRARY_PATH,
            List.of("lib", "lib64"));

    /** The usual folders that the package has, its prefix as {@code NAME_DIR}, and its descriptor's {@code [module]}. */
    public static Usage of(Instance instance, Root root) {
        Usage usage = new Usage(new TreeMap<>(), new TreeMap<>());
        USUAL.forEach((name, candidates) ->
                root.folders(instance, candidates).forEach(folder -> usage.add(name, folder.toString())));
        root.pythonFolders(instance).forEach(folder -> usage.add("PYTHONPATH", folder.toString()));
        if (!instance.isExternal()) {
            String name =
                    instance.name().toUpperCase(Locale.ROOT).replace('-', '_').replaceFirst("^\\d", "_$0");
            usage.variables.put(name + "_DIR", root.prefix(instance));
        }
        if (instance.isExternal()) {
            root.graph().external(instance).environment().forEach(usage::addFromSite);
        }
        Lookups lookups = new Lookups(instance, root);
        Descriptor.ModuleSettings module = instance.descriptor().module();
        instance.select(module.env()).forEach(it -> usage.variables.put(it.name(), lookups.expand(it.value())));
        instance.select(module.paths()).forEach(it -> usage.add(it.name(), lookups.expand(it.value())));
        return usage;
    }

    private void addFromSite(String name, String value) {
        if (name.endsWith("PATH")) {
            Arrays.stream(value.split(":")).filter(folder -> !folder.isEmpty()).forEach(folder -> add(name, folder));
        } else {
            variables.put(name, value);
        }
    }

    private void add(String name, String folder) {
        List<String> folders = paths.computeIfAbsent(name, any -> new ArrayList<>());
        if (!folders.contains(folder)) {
            folders.add(folder);
        }
    }
}
