package dev.hpcmaven.lockfile.solver;

import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.Problems;
import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.stack.Request;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.util.HashSet;
import java.util.Set;

/** Refuses names in {@code stack.toml} that nothing has. Left to the solver, they would have no effect at all. */
final class Names {
    private Names() {}

    static void check(Catalogue catalogue, Request request) {
        for (Located<Spec> mention : request.mentions().toList()) {
            String name = mention.value().name();
            if (!request.externals().containsKey(name) && !catalogue.knows(name)) {
                throw mention.at().error(catalogue.unknown(name));
            }
        }
        request.providers().forEach((virtual, provider) -> {
            // An extended stack need not have published a descriptor for each of its providers.
            if (provider.at().file().equals(StackFile.NAME) && !catalogue.knows(virtual)) {
                throw provider.at().error(catalogue.unknown(virtual));
            }
        });
        for (Located<Spec> requirement : request.require()) {
            if (requirement.value().name().isEmpty()) {
                requirement
                        .value()
                        .variants()
                        .values()
                        .keySet()
                        .forEach(it -> variant(catalogue, it, requirement.at()));
            }
        }
    }

    private static void variant(Catalogue catalogue, String variant, Location at) {
        Set<String> known = new HashSet<>();
        for (String name : catalogue.names()) {
            // A broken descriptor is reported only to a stack that reaches it.
            new Problems()
                    .check(() -> catalogue
                            .find(name)
                            .ifPresent(it -> known.addAll(it.variants().keySet())));
            if (known.contains(variant)) {
                return;
            }
        }
        throw at.error(Suggestions.unknown("variant", variant, known));
    }
}
