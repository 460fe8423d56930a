package dev.hpcmaven.importers.easybuild;

import dev.hpcmaven.importers.Format;
import dev.hpcmaven.importers.PackageNames;
import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.lockfile.StackException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    private final Toolchains toolchains;
    private final Map<Path, Shelves> collections = new ConcurrentHashMap<>();

    /**
     * Takes a site's own toolchains, as in {@code mine=foss,other=%clang ^mpich}, or nothing.
     *
     * @throws StackException if they are written in another way
     */
    public EasyBuildFormat(String toolchains) {
        this.toolchains = new Toolchains(toolchains);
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
        new Merger(new Editions(files), draft).run();
    }

    private List<Translation> translate(Recipe recipe, List<String> architectures, Draft draft) {
        Function<String, Optional<String>> owners = variable -> around(recipe).owner(variable);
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
        return around(dependent).easyconfigs(name);
    }

    private Shelves around(Recipe recipe) {
        return collections.computeIfAbsent(Shelves.root(recipe), Shelves::new);
    }
}
