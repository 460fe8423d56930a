package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.ImportReport;
import dev.hpcmaven.importers.Outcome;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.Step;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.graph.Places;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One build of an imported package, with its look-ups filled in by names. */
record Built(Instance instance) {
    static Built of(Path packages, String spec) throws IOException {
        return new Built(new Outcome(new ImportReport(List.of()), packages).solve(spec));
    }

    List<String> args() {
        return words(instance.descriptor().build().args());
    }

    /** The commands of the steps that apply, each on one line. */
    List<String> commands() {
        Build build = instance.descriptor().build();
        return Stream.concat(
                        Stream.of(build.steps()),
                        Stream.of(Build.Phase.values())
                                .flatMap(it -> Stream.of(
                                        build.before(it),
                                        build.instead().getOrDefault(it, List.of()),
                                        build.after(it))))
                .flatMap(steps -> instance.select(steps).stream())
                .filter(Step.Run.class::isInstance)
                .map(step -> String.join(" ", words(((Step.Run) step).command())))
                .toList();
    }

    List<String> leftovers() {
        return instance.possible(instance.descriptor().leftovers()).stream()
                .map(it -> it.value().reason())
                .toList();
    }

    private List<String> words(List<Conditional<Template>> entries) {
        return instance.select(entries).stream()
                .map(new Lookups(instance, Places.SYMBOLIC)::expand)
                .toList();
    }
}
