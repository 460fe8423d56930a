package dev.hpcmaven.importers.environment.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.importers.ImportOptions;
import dev.hpcmaven.importers.ImportReport;
import dev.hpcmaven.importers.Importer;
import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.easybuild.EasyBuildFormat;
import dev.hpcmaven.importers.internal.Originals;
import dev.hpcmaven.importers.internal.OutputFiles;
import dev.hpcmaven.importers.spack.SpackFormat;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Converts an environment and the recipes that it needs to a stack in {@code folder}.
 *
 * @param platform the stack's, unless the environment names a target
 * @param coreCatalogue its coordinates
 * @param template the text of a new stack's file, which may be replaced
 * @param catalogues opens the descriptors of a stack
 * @param planner throws a {@link StackException} for a package that has no plan
 */
public record EnvironmentImport(
        Path folder,
        Platform platform,
        String coreCatalogue,
        String template,
        Function<StackFile, Catalogue> catalogues,
        Consumer<Instance> planner) {

    public static boolean isEnvironment(Path file) {
        return file.toString().matches("(?is).*\\.ya?ml") && !Files.isDirectory(file);
    }

    /** @param out gets the lines to show, from several threads */
    public void run(ImportOptions options, SpackFormat spack, EasyBuildFormat easyconfigs, Consumer<String> out)
            throws IOException {
        Environment environment = read(options, spack, easyconfigs);
        ImportReport recipes = Importer.run(
                List.of(environment.format()),
                new ImportOptions(options.from(), options.to(), options.overwrite(), true, options.recipes()),
                environment.recipes());
        recipes.summary().forEach(out);
        StackDraft stack = environment.stack();
        StackWriter writer = new StackWriter(
                stack,
                String.valueOf(options.from().getFileName()),
                folder.relativize(options.to()).toString(),
                stack.target.map(Target::platform).orElse(platform));
        Catalogue catalogue = catalogues.apply(StackFile.parse(folder, writer.descriptors()));
        new Fitting(stack, catalogue).run();
        Readiness readiness = new Readiness(
                catalogue,
                StackFile.parse(folder, writer.stack(List.of())).request(writer.platform(), new TreeSet<>()),
                planner);
        List<Readiness.Verdict> verdicts = stack.roots.parallelStream()
                .map(root -> {
                    Readiness.Verdict verdict = readiness.of(root);
                    out.accept(root.written()
                            + (verdict.isReady()
                                    ? ": ready"
                                    : ": held up by " + String.join(", ", verdict.blockers())));
                    return verdict;
                })
                .toList();
        StackReport report = new StackReport(verdicts, stack.omissions.list());
        OutputFiles.replace(
                options.to().resolve(ImportReport.NAME), report.json(recipes).getBytes(UTF_8));
        write("stack.toml", writer.stack(verdicts), options).forEach(out);
        if (!stack.site.isEmpty()) {
            write("site.toml", writer.site(), options).forEach(out);
        }
        report.summary().forEach(out);
    }

    private Environment read(ImportOptions options, SpackFormat spack, EasyBuildFormat easyconfigs) throws IOException {
        if (!Files.exists(options.from())) {
            throw new StackException("-Dhpc.from names " + options.from() + ", which does not exist.");
        }
        String name = String.valueOf(options.from().getFileName());
        Setting document = Setting.read(options.from(), name);
        Recipe file = Recipe.of(options.from(), name, "");
        if (document.get("spack").isEmpty() && document.get("easyconfigs").isEmpty()) {
            throw document.at()
                    .error(
                            "expected a Spack environment, with its settings under \"spack\", or an easystack file with a list under \"easyconfigs\".");
        }
        if (options.recipes().isEmpty()) {
            throw new StackException(
                    "Say where the recipes for " + name + " are: -Dhpc.recipes=FOLDER, such as a checkout of"
                            + " spack-packages or easybuild-easyconfigs. Name your site's own first, with a comma after it.");
        }
        return document.get("spack").isEmpty()
                ? new Easystack(file, document, easyconfigs, coreCatalogue)
                : new SpackEnvironment(file, document.get("spack"), spack);
    }

    /** The file of a new project counts as nobody's. */
    private List<String> write(String name, String text, ImportOptions options) throws IOException {
        Path file = folder.resolve(name);
        Originals.Change change = new Originals(
                        options.to(), options.overwrite() || OutputFiles.holds(file, template.getBytes(UTF_8)))
                .plan(file, name, text.getBytes(UTF_8));
        List<String> lines = new ArrayList<>(change.update().describe(name));
        if (change.update().isCurrent()) {
            change.apply();
        } else {
            lines.add("The imported version is " + folder.relativize(change.setAside())
                    + ". To replace yours, add -Dhpc.overwrite.");
        }
        return lines;
    }
}
