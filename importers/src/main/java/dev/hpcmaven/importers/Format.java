package dev.hpcmaven.importers;

import dev.hpcmaven.importers.draft.Draft;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One kind of recipe. One instance serves a whole import, from several threads at once. */
public interface Format {
    /** Whether a file with this name and place is such a recipe. It is not opened. */
    boolean owns(Path file);

    /** Whether this text is such a recipe. Asked of a single file that no format owns, such as a pasted one. */
    boolean resembles(String text);

    /**
     * The package that the recipe describes. Recipes with the same answer are converted together.
     *
     * @throws RecipeException if it cannot be told
     */
    String packageName(Recipe recipe);

    /**
     * Fills in the draft from all recipes of its package. One that cannot be used is told to {@link Draft#fail}.
     *
     * @throws RecipeException if none can
     */
    void convert(List<Recipe> recipes, Draft draft);

    /** The recipes for a package that {@code dependent} needs, in the collection around it. None if it has none. */
    List<Path> locate(String name, Recipe dependent) throws IOException;
}
