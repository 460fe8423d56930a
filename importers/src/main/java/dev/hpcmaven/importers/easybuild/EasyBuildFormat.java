package dev.hpcmaven.importers.easybuild;

import dev.hpcmaven.importers.Format;
import dev.hpcmaven.importers.PackageNames;
import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.lockfile.StackException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** EasyBuild's easyconfigs. */
public final class EasyBuildFormat implements Format {
    private static final List<Pattern> MARKS = Stream.of("name", "version", "toolchain")
            .map(it -> Pattern.compile("(?m)^" + it + "\\h*="))
            .toList();
    private static final Pattern BY_ARCHITECTURE =
            Pattern.compile("(?<![\\w$'\"-])ARCH\\b(?!=)|%\\(arch\\)s|['\"]arch=");

    private static final String IN_CHECKOUT = "easybuild/easyconfigs";

    private final Toolchains toolchains;
    private final List<Path> recipes;
    private final Function<String, Optional<String>> catalogue;
    private final Map<Path, String> specs = new ConcurrentHashMap<>();
    private final Map<Path, Shelves> collections = new ConcurrentHashMap<>();

    /**
     * Takes a site's own toolchains, as in {@code mine=foss,other=%clang ^mpich}, or nothing.
     *
     * @throws StackException if they are written in another way
     */
    public EasyBuildFormat(String toolchains) {
        this(toolchains, List.of());
    }

    /** Looks for dependencies in these folders too. Of two files with one name, the earlier folder's wins. */
    public EasyBuildFormat(String toolchains, List<Path> recipes) {
        this(toolchains, recipes, name -> Optional.empty());
    }

    /** @param catalogue gives the text of the descriptor that can stand in for a package's custom easyblock */
    public EasyBuildFormat(String toolchains, List<Path> recipes, Function<String, Optional<String>> catalogue) {
        this.catalogue = catalogue;
        this.toolchains = new Toolchains(toolchains);
        this.recipes = recipes.stream()
                .map(folder -> Files.isDirectory(folder.resolve(IN_CHECKOUT)) ? folder.resolve(IN_CHECKOUT) : folder)
                .map(folder -> folder.toAbsolutePath().normalize())
                .toList();
    }

    @Override
    public boolean owns(Path file) {
        return file.toString().endsWith(".eb");
    }

    @Override
    public boolean resembles(String text) {
        return MARKS.stream().allMatch(mark -> mark.matcher(text).find());
    }

    @Override
    public String packageName(Recipe recipe) {
        return PackageNames.of(
                Shelves.name(recipe.text()).orElseGet(() -> new Easyconfig(recipe, "x86_64").text("name")));
    }

    @Override
    public void convert(List<Recipe> recipes, Draft draft) {
        List<String> architectures = recipes.stream()
                        .anyMatch(it -> BY_ARCHITECTURE.matcher(it.text()).find())
                ? List.of("x86_64", "aarch64")
                : List.of("x86_64");
        List<List<Translation>> files = new ArrayList<>();
        for (Recipe recipe : recipes) {
            try {
                files.add(translate(recipe, architectures, draft));
            } catch (RecipeException e) {
                draft.fail(recipe, e);
            } catch (PyException | StackException | PatternSyntaxException | IndexOutOfBoundsException e) {
                draft.fail(
                        recipe,
                        new RecipeException(
                                0, "a parameter has a value that EasyBuild would not take: " + e.getMessage()));
            }
        }
        if (files.isEmpty()) {
            throw new RecipeException(0, "none of its easyconfigs can be read.");
        }
        List<Translation> all = files.stream().flatMap(List::stream).toList();
        Optional<Borrowing> borrowing = Borrowing.of(draft.name(), all, catalogue);
        borrowing.ifPresent(any -> all.forEach(Translation::borrow));
        Editions editions = new Editions(files);
        new Merger(editions, draft).run(borrowing);
        files.forEach(
                file -> specs.put(file.get(0).config().recipe().file(), draft.name() + editions.spec(file.get(0))));
    }

    /** The spec that asks for the build of this easyconfig. Empty unless it has been converted. */
    public Optional<String> spec(Path easyconfig) {
        return Optional.ofNullable(specs.get(easyconfig));
    }

    private List<Translation> translate(Recipe recipe, List<String> architectures, Draft draft) {
        Function<String, Optional<String>> owners = variable ->
                around(recipe).flatMap(it -> it.owner(variable).stream()).findFirst();
        List<Translation> translations = new ArrayList<>();
        for (String architecture : architectures) {
            try {
                translations.add(new Translation(new Easyconfig(recipe, architecture), toolchains, owners, draft));
            } catch (RecipeException e) {
                if (translations.isEmpty()) {
                    throw e;
                }
                Easyconfig standIn = new Easyconfig(recipe, architectures.get(0)).as(architecture);
                standIn.leftover("", "it cannot be evaluated for " + architecture);
                translations.add(new Translation(standIn, toolchains, owners, draft));
            }
        }
        return translations;
    }

    @Override
    public List<Path> locate(String name, Recipe dependent) {
        Set<Path> names = new HashSet<>();
        return around(dependent)
                .flatMap(it -> it.easyconfigs(name).stream())
                .filter(file -> names.add(file.getFileName()))
                .toList();
    }

    private Stream<Shelves> around(Recipe recipe) {
        return Stream.concat(Stream.of(Shelves.root(recipe)).filter(own -> !recipes.contains(own)), recipes.stream())
                .map(root -> collections.computeIfAbsent(root, Shelves::new));
    }
}
