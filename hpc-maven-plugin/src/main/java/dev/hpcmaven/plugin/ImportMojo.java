package dev.hpcmaven.plugin;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.plan.Planner;
import dev.hpcmaven.bundles.plan.SymbolicLayout;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.bundles.toolchain.Machine;
import dev.hpcmaven.importers.ImportOptions;
import dev.hpcmaven.importers.ImportReport;
import dev.hpcmaven.importers.Imported;
import dev.hpcmaven.importers.Importer;
import dev.hpcmaven.importers.easybuild.EasyBuildFormat;
import dev.hpcmaven.importers.environment.internal.EnvironmentImport;
import dev.hpcmaven.importers.rpm.RpmFormat;
import dev.hpcmaven.importers.spack.SpackFormat;
import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.lock.Lock;
import dev.hpcmaven.lockfile.lock.Stack;
import dev.hpcmaven.lockfile.stack.StackFile;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import dev.hpcmaven.plugin.project.NewProject;
import dev.hpcmaven.plugin.project.internal.Published;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Converts Spack recipes, easyconfigs and RPM specs to descriptors, or a whole environment to a stack. No recipe's code is run. */
@Mojo(name = "import", requiresProject = false, aggregator = true, threadSafe = true)
public final class ImportMojo extends HpcMojo {
    /** A recipe, a folder that is searched for recipes, a <code>spack.yaml</code>, or an easystack file. */
    @Parameter(property = "hpc.from")
    private @Nullable String from;

    /** The folder that gets one folder for each package, and <code>import.json</code>. */
    @Parameter(property = "hpc.to", defaultValue = "packages")
    private String to;

    /** Replace descriptors, patches and other files that exist. */
    @Parameter(property = "hpc.overwrite", defaultValue = "false")
    private boolean overwrite;

    /** Also import what the recipe needs, from the collection in which it lies. */
    @Parameter(property = "hpc.dependencies", defaultValue = "false")
    private boolean dependencies;

    /** Spack repositories or folders of easyconfigs in which to find recipes, separated by commas. Earlier ones win. */
    @Parameter(property = "hpc.recipes")
    private @Nullable String recipes;

    /** The folder with your own fix-ups for Spack recipes, one <code>NAME.toml</code> for each package. */
    @Parameter(property = "hpc.fixups", defaultValue = "fixups")
    private String fixups;

    /** A site's own EasyBuild toolchains, such as <code>mine=foss,other=%clang ^mpich ^openblas</code>. */
    @Parameter(property = "hpc.toolchains")
    private @Nullable String toolchains;

    @Override
    void run() throws IOException {
        if (from == null) {
            throw new StackException("Say what to import: mvn hpc:import -Dhpc.from=FILE, or a folder of recipes.");
        }
        List<Path> folders = split(recipes).stream().map(this::path).toList();
        for (Path folder : folders) {
            if (!Files.isDirectory(folder)) {
                throw new StackException("-Dhpc.recipes names " + folder + ", which is not a folder.");
            }
        }
        ImportOptions options = new ImportOptions(path(from), path(to), overwrite, dependencies, folders);
        SpackFormat spack = new SpackFormat(folders, List.of(path(fixups)));
        boolean isEnvironment = EnvironmentImport.isEnvironment(options.from());
        try (Scratch scratch = scratch()) {
            Function<StackFile, Catalogue> catalogues =
                    file -> Stack.open(file, Lock.EMPTY, Set.of(), Published.of(workshop(currentFolder(), scratch)))
                            .catalogue();
            // Most imports need no catalogue, and so work without a repository.
            Map<Boolean, Catalogue> opened = new ConcurrentHashMap<>();
            EasyBuildFormat easyconfigs = new EasyBuildFormat(
                    toolchains == null ? "" : toolchains,
                    folders,
                    name -> opened.computeIfAbsent(isEnvironment, it -> catalogues.apply(onlyCatalogues(it)))
                            .text(name));
            if (isEnvironment) {
                environment(options, spack, easyconfigs, catalogues);
            } else {
                recipes(options, spack, easyconfigs);
            }
        }
    }

    private String version() {
        return options(currentFolder()).pluginVersion();
    }

    private String coreCatalogue() {
        return "dev.hpcmaven:hpc-catalogue:" + version();
    }

    /** A stack with no descriptors but those of the project's catalogues, or of the core one that a new stack gets. */
    private StackFile onlyCatalogues(boolean isNew) {
        Path folder = currentFolder();
        Stream<String> own = Files.exists(folder.resolve(StackFile.NAME))
                ? StackFile.read(folder).catalogues().stream().map(Located::value)
                : Stream.empty();
        return StackFile.parse(
                folder,
                (isNew ? Stream.of(coreCatalogue()) : own)
                        .map(TomlFiles::quote)
                        .collect(joining(", ", "packages = []\ncatalogues = [", "]\n")));
    }

    private void environment(
            ImportOptions options,
            SpackFormat spack,
            EasyBuildFormat easyconfigs,
            Function<StackFile, Catalogue> catalogues)
            throws IOException {
        if (!Files.exists(currentFolder().resolve("pom.xml"))) {
            throw new StackException(
                    "An environment becomes the stack of the project in this folder, and there is none."
                            + " Start one with: mvn dev.hpcmaven:hpc-maven-plugin:" + version() + ":init");
        }
        new EnvironmentImport(
                        currentFolder(),
                        Machine.currentPlatform(),
                        coreCatalogue(),
                        NewProject.stackFile(version()),
                        catalogues,
                        instance -> Planner.plan(instance, new SymbolicLayout(1)))
                .run(options, spack, easyconfigs, getLog()::info);
        getLog().info("The details are in " + path(to).resolve(ImportReport.NAME) + ". Next: mvn hpc:lock");
    }

    private void recipes(ImportOptions options, SpackFormat spack, EasyBuildFormat easyconfigs) throws IOException {
        ImportReport report = Importer.run(List.of(spack, easyconfigs, new RpmFormat()), options);
        print(report.summary());
        Path details = path(to).resolve(ImportReport.NAME);
        if (report.count(Imported.Status.FAILED) == report.recipes().size()) {
            throw new StackException("Nothing was imported. "
                    + report.recipes().get(0).leftovers().get(0) + "\nSee " + details);
        }
        getLog().info("The details are in " + details
                + ". Next, name the packages in stack.toml and run: mvn hpc:lock");
    }
}
