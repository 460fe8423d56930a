package dev.hpcmaven.lockfile.graph;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.lockfile.StackException;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The libraries that dependents link, in the forms in which build systems ask for them. */
record Libraries(String folder, List<String> files) {
    static final String SOUGHT = "find_libraries";
    static final List<String> FORMS = List.of(
            "libs", "libs.list", "libs.first", "libs.names", "libs.names.list", "libs.names.first", "libs.flags");

    /** The files that a package exports as {@code libraries}, between spaces. */
    static Libraries listed(String folder, String exported) {
        if (exported.matches("(?s).*[*?\\[].*")) {
            throw new StackException("the libraries in " + folder + " are given as a pattern, " + exported
                    + ". Under that package's [exports], list the files, or call the key \"" + SOUGHT + "\".");
        }
        return new Libraries(folder, words(exported));
    }

    /**
     * Those of the files and patterns that a build finds. If it finds none, the plain names stand, since a library of
     * the machine can lie where only the linker looks.
     */
    static Libraries sought(Places places, String folder, String exported) {
        List<String> names = words(exported);
        List<String> found = names.stream()
                .flatMap(name -> places.matching(folder, name).stream())
                .distinct()
                .toList();
        List<String> plain =
                names.stream().filter(name -> !name.matches(".*[*?].*")).toList();
        if (found.isEmpty() && plain.isEmpty()) {
            throw new StackException("nothing in " + folder + " matches " + exported + ". Correct \"" + SOUGHT
                    + "\" under that package's [exports].");
        }
        return new Libraries(folder, found.isEmpty() ? plain : found);
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }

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
        Stream<String> names = files.stream().map(file -> file.replaceAll("^lib|\\.(a|so)$", ""));
        return switch (form) {
            case "libs.first" -> folder + "/" + files.get(0);
            case "libs.names" -> names.collect(joining(" "));
            case "libs.names.list" -> names.collect(joining(";"));
            case "libs.names.first" -> names.findFirst().orElseThrow();
            case "libs.flags" -> names.map(name -> "-l" + name).collect(joining(" "));
            default ->
                files.stream().map(file -> folder + "/" + file).collect(joining(form.equals("libs") ? " " : ";"));
        };
    }
}
