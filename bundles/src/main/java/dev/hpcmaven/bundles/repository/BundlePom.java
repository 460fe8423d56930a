package dev.hpcmaven.bundles.repository;

import static dev.hpcmaven.bundles.Xml.element;
import static dev.hpcmaven.bundles.Xml.text;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.Xml;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.function.Function;

/** The POM beside a bundle, through which plain Maven gets the bundle's exact link and run dependencies. */
public final class BundlePom {
    private BundlePom() {}

    /** The text depends on the build id alone, so that every publisher writes the same. */
    public static String of(Instance instance, Function<Instance, Coordinates> coordinates) {
        String dependencies = instance.runtimeNeeds().stream()
                .filter(dependency -> !dependency.isExternal())
                .map(dependency -> element(
                        "dependency",
                        head(coordinates.apply(dependency)),
                        text("type", coordinates.apply(dependency).extension()),
                        dependency.descriptor().about().redistribute() ? "" : text("optional", "true")))
                .collect(joining());
        return of(coordinates.apply(instance), element("dependencies", dependencies));
    }

    /** The POM of any published file. */
    public static String of(Coordinates at, String more) {
        return Xml.pom("Written by hpc-maven-plugin.", head(at), text("packaging", at.extension()), more);
    }

    private static String head(Coordinates at) {
        return Xml.coordinates(at.group(), at.name(), at.version());
    }
}
