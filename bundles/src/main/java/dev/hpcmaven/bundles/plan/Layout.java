package dev.hpcmaven.bundles.plan;

import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Places;
import java.util.List;
import java.util.Map;

/** Where a plan's files are. A build uses real paths; {@code hpc:plan} shows the same plan with names for them. */
public interface Layout extends Places {
    /** The root that holds the build and its dependencies. */
    String root();

    /** The folder of the compiler's wrappers. */
    String wrappers(Instance compiler);

    /** Those of these subfolders of a dependency that a search path must name. */
    List<String> folders(Instance dependency, List<String> candidates);

    /** The folders of a dependency's Python modules that {@code PYTHONPATH} must name itself. */
    List<String> pythonFolders(Instance dependency);

    /** What an external's site modules set, and what its compilers need in order to give the same bytes every time. */
    Map<String, String> variables(Instance dependency);

    /** The folder for this build's source, objects and home. */
    String scratch(Instance instance);

    int jobs();

    @Override
    default String ofBuild(Instance instance, String lookup) {
        return switch (lookup) {
            case "source" -> scratch(instance) + "/source";
            case "build" -> scratch(instance) + "/objects";
            case "installer.python", "installer.r", "installer.perl" -> scratch(instance) + "/" + lookup;
            case "jobs" -> String.valueOf(instance.descriptor().build().parallel() ? jobs() : 1);
            default -> {
                Instance compiler = instance.compiler(lookup.equals("fc") ? Language.FORTRAN : Language.C)
                        .orElseThrow();
                yield wrappers(compiler) + "/"
                        + compiler.descriptor()
                                .compiler()
                                .orElseThrow()
                                .commands()
                                .getOrDefault(lookup, lookup);
            }
        };
    }
}
