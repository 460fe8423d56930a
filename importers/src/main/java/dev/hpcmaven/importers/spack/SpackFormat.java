package dev.hpcmaven.importers.spack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.Format;
import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.internal.FixUpOutcome;
import dev.hpcmaven.importers.python.Parser;
import dev.hpcmaven.importers.python.Stmt;
import dev.hpcmaven.importers.spack.internal.Names;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.solver.UsualProviders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Spack's {@code package.py}, in the old and the new package API. */
public final class SpackFormat implements Format {
    static final String FILE = "package.py";
    private static final Pattern IMPORT = Pattern.compile("(?m)^\\s*from spack[\\w.]* import ");
    private static final Pattern CLASS = Pattern.compile("class (\\w+)\\((?![^)]*Builder)[\\w\\s.,=]+\\):");

    /** A recipe that only documents a virtual package. */
    static final Pattern VIRTUAL = Pattern.compile("(?m)^\\s+virtual = True\\b");

    private final FixUps fixUps;
    private final Repositories repositories;

    public SpackFormat() {
        this(List.of());
    }

    /** Also looks in these folders for dependencies and base classes. Earlier ones win. */
    public SpackFormat(List<Path> recipes) {
        this(recipes, List.of());
    }

    /** Also takes fix-ups from these folders, in place of the plugin's for the same packages. */
    public SpackFormat(List<Path> recipes, List<Path> fixUps) {
        this.fixUps = new FixUps(fixUps);
        this.repositories = new Repositories(recipes, this.fixUps);
    }

    @Override
    public boolean owns(Path file) {
        return file.endsWith(FILE);
    }

    @Override
    public boolean resembles(String text) {
        return IMPORT.matcher(text).find();
    }

    /** The folder tells the name if a class agrees with it. A recipe may have been saved anywhere. */
    @Override
    public String packageName(Recipe recipe) {
        List<String> classes = CLASS.matcher(recipe.text())
                .results()
                .filter(it -> it.start() == 0 || recipe.text().charAt(it.start() - 1) == '\n')
                .map(it -> it.group(1))
                .toList();
        String folder = String.valueOf(recipe.folder().getFileName());
        if (classes.stream().anyMatch(it -> letters(it).equals(letters(folder)))) {
            return Names.ofFolder(folder);
        }
        if (classes.isEmpty()) {
            Parser.parse(recipe.text());
            throw new RecipeException(0, "it defines no package class.");
        }
        return Names.ofFolder(classes.get(classes.size() - 1).replaceAll("(?<=[^_])(?=[A-Z])", "-"));
    }

    static String letters(String name) {
        return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
    }

    @Override
    public void convert(List<Recipe> recipes, Draft draft) {
        List<Recipe> ranked = recipes.stream()
                .sorted(Comparator.comparing(it -> !isInRepository(it)))
                .toList();
        Recipe recipe = ranked.get(0);
        for (Recipe twin : ranked.subList(1, ranked.size())) {
            draft.fail(
                    twin,
                    new RecipeException(
                            0,
                            recipe.shownAs() + " describes " + draft.name()
                                    + " too. Import this one into another folder."));
        }
        List<FixUpOutcome> outcomes = new ArrayList<>();
        List<Stmt> module = fixUps.parse(recipe, draft.name(), true, outcomes::add);
        Output output = evaluate(recipe, draft.name(), module, true);
        draft.notice(recipe.text()
                .lines()
                .takeWhile(line -> line.startsWith("#"))
                .map(line -> line.replaceFirst("^#+ ?", ""))
                .filter(line -> !line.matches("-+"))
                .collect(joining("\n")));
        outcomes.forEach(draft::fixUp);
        output.writeTo(draft);
    }

    private Output evaluate(Recipe recipe, String name, List<Stmt> module, boolean withTests) {
        try {
            return new Evaluation(recipe, name, repositories).convert(module, null, withTests);
        } catch (Tests.Unconvertible e) {
            return evaluate(recipe, name, module, false);
        } catch (RecipeException limit) {
            // If only the build passes a limit, the directives are still worth having.
            return new Evaluation(recipe, name, repositories).convert(module, limit, false);
        }
    }

    /** Spack itself reads only {@code packages}, beside a repository's {@code repo.yaml}. */
    private static boolean isInRepository(Recipe recipe) {
        Path shelf = recipe.folder().getParent();
        return shelf != null && shelf.endsWith("packages") && Files.exists(shelf.resolveSibling("repo.yaml"));
    }

    @Override
    public List<Path> locate(String name, Recipe dependent) throws IOException {
        Optional<Path> own = repositories.find(dependent.folder(), name);
        if (own.isPresent()
                && !VIRTUAL.matcher(Files.readString(own.get(), ISO_8859_1)).find()) {
            return List.of(own.get());
        }
        return UsualProviders.of(name)
                .filter(provider -> !Catalogue.shippedNames().contains(provider))
                .flatMap(provider -> repositories.find(dependent.folder(), provider))
                .stream()
                .toList();
    }
}
