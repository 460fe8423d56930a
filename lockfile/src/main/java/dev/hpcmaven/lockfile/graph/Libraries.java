package dev.hpcmaven.lockfile.graph;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.StackException;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The libraries that dependents link, in the forms in which build systems ask for them. */
record Libraries(String folder, List<String> files) {
    static final List<String> FORMS = List.of("libs", "libs.list", "libs.first", "libs.names", "libs.flags");

    /** The one file for a package that exports no {@code libraries}. */
    static String usual(Instance of) {
        boolean archive = of.spec()
                .variants()
                .values()
                .getOrDefault("shared", new TreeSet<>())
                .contains("false");
        return "lib" + of.name().replaceFirst("^lib", "") + (archive ? ".a" : ".so");
    }

    String as(String form) {
        if (files.stream().anyMatch(file -> file.matches(".*[*?\\[].*"))) {
            throw new StackException(
                    "the libraries in " + folder + " are given as a pattern, " + String.join(" ", files)
                            + ", which a plan cannot expand. List the files as \"libraries\" under that package's [exports].");
        }
        Stream<String> names = files.stream().map(file -> file.replaceAll("^lib|\\.(a|so)$", ""));
        return switch (form) {
            case "libs.first" -> folder + "/" + files.get(0);
            case "libs.names" -> names.collect(joining(" "));
            case "libs.flags" -> names.map(name -> "-l" + name).collect(joining(" "));
            default ->
                files.stream().map(file -> folder + "/" + file).collect(joining(form.equals("libs") ? " " : ";"));
        };
    }
}
