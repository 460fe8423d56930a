package dev.hpcmaven.importers;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.solver.Earlier;
import dev.hpcmaven.lockfile.solver.Solver;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** What an import of a folder of recipes gave, read back as the plugin reads it. */
public record Outcome(ImportReport report, Path packages) {
    /** {@code files} are names and texts in turn. */
    public static Outcome of(Format format, Path folder, String... files) throws IOException {
        for (int i = 0; i < files.length; i += 2) {
            Path file = folder.resolve("recipes").resolve(files[i]);
            Files.createDirectories(file.getParent());
            Files.writeString(file, files[i + 1]);
        }
        return from(format, folder, "", false);
    }

    public static Outcome from(Format format, Path folder, String recipe, boolean dependencies) throws IOException {
        Path to = Files.createTempDirectory(folder, "packages");
        ImportOptions options = new ImportOptions(folder.resolve("recipes").resolve(recipe), to, false, dependencies);
        return new Outcome(Importer.run(List.of(format), options), to);
    }

    /** Each recipe's leftovers, as {@code line: reason}. */
    public List<String> leftovers() {
        return report.recipes().stream()
                .flatMap(recipe -> recipe.leftovers().stream())
                .map(it -> it.line() + ": " + it.reason())
                .toList();
    }

    public String text(String name) throws IOException {
        return Files.readString(packages.resolve(name).resolve("package.toml"));
    }

    /** Solves one spec against what was imported. */
    public Instance solve(String spec) throws IOException {
        Path stack = requireNonNull(packages.getParent());
        Files.writeString(
                stack.resolve("stack.toml"),
                "specs = [\"" + spec + "\"]\npackages = [\"" + packages.getFileName() + "\"]\n");
        StackFile file = StackFile.read(stack);
        Catalogue catalogue = new Catalogue(file.folder(), file.packageFolders(), Map.of());
        return Solver.solve(catalogue, file.request(Platform.X86_64, new TreeSet<>()), Earlier.NOTHING)
                .get(0);
    }

    /** The configure arguments of one spec. */
    public List<String> arguments(String spec) throws IOException {
        Instance instance = solve(spec);
        return instance.select(instance.descriptor().build().args()).stream()
                .map(Object::toString)
                .toList();
    }
}
