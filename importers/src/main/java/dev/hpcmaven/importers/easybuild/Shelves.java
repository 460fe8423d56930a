package dev.hpcmaven.importers.easybuild;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.PackageNames;
import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.RecipeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The easyconfigs around one, which EasyBuild keeps as {@code LETTER/NAME/FILE.eb} or all in one folder. */
final class Shelves {
    private static final Pattern NAME = Pattern.compile("(?m)^name\\s*=\\s*(['\"])([^'\"\\\\\n]+)\\1\\s*(#.*)?$");

    private final Map<String, List<Path>> places = new HashMap<>();
    private final Map<String, String> roots = new HashMap<>();

    /** {@code root} is what {@link #root} gives. */
    Shelves(Path root) {
        for (Path child : children(root)) {
            if (isLetter(child)) {
                children(child).forEach(folder -> add(String.valueOf(folder.getFileName()), folder));
            } else if (child.toString().endsWith(".eb") && Files.isRegularFile(child)) {
                nameIn(child).ifPresent(name -> add(name, child));
            }
        }
    }

    static Path root(Recipe recipe) {
        Path letter = recipe.folder().getParent();
        return letter != null
                        && isLetter(letter)
                        && name(recipe.text()).filter(recipe.folder()::endsWith).isPresent()
                ? requireNonNull(letter.getParent())
                : recipe.folder();
    }

    /** The name, where it can be seen without evaluating anything. */
    static Optional<String> name(String text) {
        List<MatchResult> found = NAME.matcher(text).results().toList();
        return found.size() == 1 ? Optional.of(found.get(0).group(2)) : Optional.empty();
    }

    private static Optional<String> nameIn(Path file) {
        try {
            return name(Recipe.read(file, file.toString()).text());
        } catch (IOException | RecipeException e) {
            return Optional.empty();
        }
    }

    private static boolean isLetter(Path folder) {
        return String.valueOf(folder.getFileName()).matches("[a-z0]") && Files.isDirectory(folder);
    }

    private void add(String name, Path place) {
        places.computeIfAbsent(PackageNames.of(name), any -> new ArrayList<>()).add(place);
        roots.put(Needs.variable(name), PackageNames.of(name));
    }

    List<Path> easyconfigs(String name) {
        return places.getOrDefault(name, List.of()).stream()
                .flatMap(place -> Files.isDirectory(place) ? children(place).stream() : Stream.of(place))
                .filter(file -> file.toString().endsWith(".eb"))
                .toList();
    }

    /** The package whose root is {@code $EBROOT} followed by this. */
    Optional<String> owner(String variable) {
        return Optional.ofNullable(roots.get(variable));
    }

    private static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
