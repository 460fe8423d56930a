package dev.hpcmaven.importers.rpm;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.Format;
import dev.hpcmaven.importers.PackageNames;
import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.draft.When;
import dev.hpcmaven.importers.merge.Reading;
import dev.hpcmaven.importers.merge.Shared;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** RPM specs, as OpenHPC writes them. */
public final class RpmFormat implements Format {
    /** RPM's build root. It is a real folder, because specs delete paths that begin with it. */
    static final String STAGE = "{{build}}/root";

    private static final Pattern NAME = Pattern.compile("(?im)^Name\\s*:");
    private static final Pattern BODY = Pattern.compile("(?m)^%(description|prep|build|install)\\b");

    private final Map<Path, Map<String, List<Path>>> collections = new ConcurrentHashMap<>();

    @Override
    public boolean owns(Path file) {
        return file.toString().endsWith(".spec");
    }

    @Override
    public boolean resembles(String text) {
        return NAME.matcher(text).find() && BODY.matcher(text).find();
    }

    @Override
    public String packageName(Recipe recipe) {
        SpecFile spec = new SpecFile(recipe.text(), Cell.matrix(recipe.text()).get(0));
        return Requirements.packageName(spec.stem(required(spec, "Name").text()));
    }

    private static Line required(SpecFile spec, String tag) {
        Line line = spec.first(tag.toLowerCase(Locale.ROOT))
                .orElseThrow(() -> new RecipeException(0, "it has no " + tag + ": tag."));
        if (line.text().contains("%")) {
            throw new RecipeException(
                    line.number(), "the " + tag + ": tag needs a macro that is unknown or runs a shell. Write it out.");
        }
        return line;
    }

    @Override
    public void convert(List<Recipe> recipes, Draft draft) {
        Recipe recipe = recipes.get(0);
        recipes.stream()
                .skip(1)
                .forEach(other -> draft.fail(
                        other,
                        new RecipeException(
                                0, recipe.shownAs() + " describes it too. Import this one into another folder.")));
        List<Cell> cells = Cell.matrix(recipe.text());
        List<SpecFile> specs =
                cells.stream().map(cell -> new SpecFile(recipe.text(), cell)).toList();
        SpecFile usual = specs.get(0);
        Line version = required(usual, "Version");
        Matrix matrix = new Matrix(cells);
        about(recipe, usual, draft);
        source(recipe, specs, version.text(), draft);
        List<CellBuild> builds =
                specs.stream().map(spec -> new CellBuild(recipe, spec, draft)).toList();
        Reading.merge(
                builds.stream().map(CellBuild::reading).toList(), owners -> List.of(matrix.condition(owners)), draft);
        draft.set(Key.SYSTEM, Value.of("script"));
        for (String section : CellBuild.SECTIONS) {
            SectionStep.of(section, builds, matrix)
                    .map(step -> usual.isParallel(section) ? step.with("parallel", Value.of(true)) : step)
                    .ifPresent(step -> draft.add(section.equals("check") ? Key.CHECK_TESTS : Key.STEPS, step));
        }
        draft.add(Key.STEPS, Value.table("copy", STAGE + "{{prefix}}").with("to", "{{prefix}}"));
        files(usual, builds.get(0).folder(), draft);
        if (!recipe.text().contains("install_path")) {
            draft.leftover(recipe, 0, "no install_path: it is made for the system's own folders", When.ALWAYS);
        }
        for (Shared<Line> leftover :
                Shared.union(specs.stream().map(SpecFile::leftovers).toList())) {
            draft.leftover(
                    recipe, leftover.item().number(), leftover.item().text(), matrix.condition(leftover.owners()));
        }
    }

    private static void about(Recipe recipe, SpecFile spec, Draft draft) {
        draft.notice(recipe.text()
                .lines()
                .dropWhile(line -> line.isBlank() || line.startsWith("%"))
                .takeWhile(line -> (line.isBlank() || line.startsWith("#")) && !line.endsWith("-eh-"))
                .map(line -> line.replaceFirst("^#+ ?", "").replaceFirst("^-{10,}.*", ""))
                .collect(joining("\n")));
        spec.first("summary").ifPresent(line -> draft.set(Key.DESCRIPTION, Value.of(line.text())));
        spec.first("url").ifPresent(line -> draft.set(Key.HOMEPAGE, Value.of(line.text())));
        spec.first("license").ifPresent(line -> draft.set(Key.LICENSE, Value.of(license(line.text()))));
        String help = spec.section("description").stream()
                .map(Line::text)
                .filter(line ->
                        !line.startsWith("#") && !line.contains(spec.cell().compiler()))
                .collect(joining("\n"))
                .strip();
        if (!help.isEmpty()) {
            draft.set(Key.MODULE_HELP, Value.of(help));
        }
        if (spec.isSet("ohpc_compiler_dependent")) {
            draft.set(Key.LANGUAGES, Value.of(List.of("c", "c++", "fortran")));
        }
        PackageNames.provided(draft.name()).forEach(virtual -> draft.add(Key.PROVIDES, Value.of(virtual)));
    }

    /** The tag is free text in older specs. */
    private static String license(String tag) {
        String id = "(MIT|ISC|Zlib|[A-Za-z-]+-\\d[\\w.-]*)";
        return tag.matches(id + "( (AND|OR) " + id + ")*")
                ? tag
                : "LicenseRef-" + tag.replaceAll("[^A-Za-z0-9.]+", "-").replaceAll("^-|-$", "");
    }

    private static void source(Recipe recipe, List<SpecFile> specs, String version, Draft draft) {
        SpecFile usual = specs.get(0);
        String key = version.replaceAll("[~+^]", "-");
        draft.put(Key.VERSIONS, key, Value.Table.EMPTY);
        Optional<Line> source = usual.first("source");
        for (SpecFile spec : specs) {
            if (!spec.first("source").equals(source) || !spec.macro("version").equals(version)) {
                spec.leftover(
                        source.map(Line::number).orElse(0), "another source for this compiler, MPI or architecture");
            }
            source.ifPresent(spec::complete);
        }
        source.ifPresent(line -> {
            String url = line.text().replaceFirst("#.*", "");
            if (!url.matches("(https?://|file:).+")) {
                url = "file:" + bring(recipe, line.text(), draft);
            }
            if (!line.text().matches(".*\\.(tar|tar\\.\\w+|tgz|tbz2?|txz|zip)")) {
                draft.leftover(recipe, line.number(), "a source that is not an archive", When.ALWAYS);
            }
            draft.add(
                    Key.URLS,
                    Value.of(key.equals(version) && version.contains(".") ? url.replace(version, "{{version}}") : url));
        });
    }

    private static void files(SpecFile spec, String folder, Draft draft) {
        List<String> documents = new ArrayList<>();
        for (Line line : spec.section("files")) {
            List<String> words = List.of(line.text().strip().split("\\s+"));
            if (words.get(0).matches("%(doc|license)")) {
                words.stream()
                        .skip(1)
                        .filter(word -> word.matches("\\w[\\w./*+-]*"))
                        .forEach(documents::add);
            } else if (words.get(0).equals("%exclude") && !spec.has("package")) {
                words.stream()
                        .filter(word -> word.startsWith("{{prefix}}/") && !word.contains("%"))
                        .forEach(word -> draft.add(Key.STEPS, Value.table("remove", word)));
            }
        }
        if (!documents.isEmpty()) {
            String to = "\"$PREFIX/share/doc/" + draft.name() + "\"";
            Value.Table step =
                    Value.table("shell", "mkdir -p " + to + " && cp -R " + String.join(" ", documents) + " " + to);
            draft.add(Key.STEPS, folder.isEmpty() ? step : step.with("directory", folder));
        }
    }

    /** Like RPM, takes a file by the last part of its address: from {@code ../SOURCES}, or from beside the spec. */
    static String bring(Recipe recipe, String address, Draft draft) {
        String name = address.replaceFirst(".*/", "");
        return draft.bring(
                recipe,
                Files.exists(recipe.folder().resolveSibling("SOURCES").resolve(name)) ? "../SOURCES/" + name : name);
    }

    /** The collection is the folder {@code components} above the spec, or else the spec's own folder. */
    @Override
    public List<Path> locate(String name, Recipe dependent) {
        Path root = Stream.iterate(dependent.folder(), Objects::nonNull, Path::getParent)
                .filter(folder -> folder.endsWith("components"))
                .findFirst()
                .orElse(dependent.folder());
        return collections.computeIfAbsent(root, this::index).getOrDefault(name, List.of());
    }

    private Map<String, List<Path>> index(Path root) {
        try (Stream<Path> tree = Files.walk(root, root.endsWith("components") ? 4 : 1)) {
            return tree.filter(this::owns).sorted().collect(groupingBy(this::nameOrNothing));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String nameOrNothing(Path file) {
        try {
            return packageName(Recipe.read(file, file.toString()));
        } catch (IOException | RecipeException e) {
            return "";
        }
    }
}
