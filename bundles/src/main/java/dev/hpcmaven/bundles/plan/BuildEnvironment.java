package dev.hpcmaven.bundles.plan;

import dev.hpcmaven.bundles.archive.BundleWriter;
import dev.hpcmaven.bundles.plan.internal.Exposure;
import dev.hpcmaven.bundles.plan.internal.MpiVariables;
import dev.hpcmaven.bundles.plan.internal.Reach;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.lockfile.descriptor.Assignment;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.descriptor.Compiler;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.graph.internal.ImportPath;
import dev.hpcmaven.lockfile.spec.internal.Flags;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The environment of a build. Nothing of the user's is in it. */
final class BuildEnvironment {
    /** How many folders a search path names one by one. This leaves room for a build to add its own. */
    private static final int NAMED_IN_PATHS = 250;

    /** GCC hands all of its options on in one variable: {@code -I} and {@code -L} of the wrappers, and those of the flags again. */
    private static final int NAMED_BY_WRAPPERS = 100;

    private static final int NAMED_IN_FLAGS = 50;

    private static final List<String> LIBRARIES = List.of("lib", "lib64");

    private static final Map<Language, String> MPI_WRAPPERS =
            Map.of(Language.C, "mpicc", Language.CXX, "mpicxx", Language.FORTRAN, "mpifort");

    private final Instance instance;
    private final Layout layout;
    private final Exposure exposure;
    private final SortedMap<String, String> variables = new TreeMap<>();

    private BuildEnvironment(Instance instance, Layout layout) {
        this.instance = instance;
        this.layout = layout;
        this.exposure = Exposure.of(instance);
    }

    static SortedMap<String, String> of(Instance instance, Layout layout, List<Build.Option> options) {
        BuildEnvironment environment = new BuildEnvironment(instance, layout);
        environment.constants();
        environment.searchPaths();
        instance.compiler().ifPresent(compiler -> {
            environment.compiler(compiler);
            environment.options(compiler, options);
            environment.pinned();
            environment.intelMpi();
            environment.specFlags();
        });
        environment.exported();
        return environment.variables;
    }

    private void constants() {
        variables.put("PREFIX", layout.prefix(instance));
        variables.put("HOME", layout.scratch(instance) + "/home");
        // Under the padded root, the name of a Unix socket would pass its limit of 108 bytes.
        variables.put("TMPDIR", "/tmp");
        variables.put("USER", "builder");
        variables.put("LOGNAME", "builder");
        // Bash would otherwise set this itself, and configure scripts record it.
        variables.put("HOSTNAME", "localhost");
        variables.put("SHELL", "/bin/sh");
        variables.put("TZ", "UTC");
        variables.put("LC_ALL", "C");
        variables.put("SOURCE_DATE_EPOCH", String.valueOf(BundleWriter.EPOCH));
        variables.put("PYTHONHASHSEED", "0");
        variables.put("PERL_HASH_SEED", "0");
        // A dependency's Python modules would otherwise gain cache files when they are imported.
        variables.put("PYTHONDONTWRITEBYTECODE", "1");
        // A source without .git must not describe a repository that happens to hold the work folder.
        variables.put("GIT_CEILING_DIRECTORIES", layout.root());
        // Some GNU packages refuse to be configured by root, which a container's user often is.
        variables.put("FORCE_UNSAFE_CONFIGURE", "1");
        // CMake 4 refuses a project that allows a CMake older than this.
        variables.put("CMAKE_POLICY_VERSION_MINIMUM", "3.5");
    }

    private void searchPaths() {
        List<Instance> visible = Reach.ALL.nearest(instance);
        SearchPath search = new SearchPath(instance, layout, Reach.ALL, NAMED_IN_PATHS);
        List<String> path = new ArrayList<>();
        instance.compiler().ifPresent(compiler -> path.add(layout.wrappers(compiler)));
        path.add(layout.root() + "/stand-ins");
        path.addAll(search.subfolders(visible, "bin"));
        List<Map<String, String>> supplied =
                visible.stream().map(layout::variables).toList();
        supplied.forEach(external -> Optional.ofNullable(external.get("PATH")).ifPresent(path::add));
        List<String> utilities = instance.compiler().stream()
                .flatMap(compiler ->
                        compiler
                                .select(compiler.descriptor()
                                        .compiler()
                                        .orElseThrow()
                                        .systemPath())
                                .stream()
                                .map(new Lookups(compiler, layout)::expand))
                .toList();
        path.addAll(utilities);
        if (utilities.isEmpty() || exposure != Exposure.UTILITIES) {
            path.addAll(Shell.SYSTEM_PATH);
        }
        for (ImportPath language : ImportPath.values()) {
            put(language.variable(), ":", importFolders(language, search, visible));
        }
        put("PKG_CONFIG_PATH", ":", search.subfolders(visible, "lib/pkgconfig", "lib64/pkgconfig", "share/pkgconfig"));
        put("ACLOCAL_PATH", ":", search.subfolders(visible, "share/aclocal"));
        put(
                "CMAKE_PREFIX_PATH",
                ":",
                search.subfolders(visible, "").stream()
                        .map(it -> it.replaceFirst("/$", ""))
                        .toList());
        supplied.forEach(external -> external.forEach((name, value) ->
                variables.merge(name, value, (ours, theirs) -> name.endsWith("PATH") ? ours + ":" + theirs : ours)));
        put("PATH", ":", path.stream().distinct().toList());
    }

    /** The package's own comes first, for its checks. */
    private List<String> importFolders(ImportPath language, SearchPath search, List<Instance> visible) {
        List<String> folders = new ArrayList<>();
        if (ImportPath.of(instance).equals(Optional.of(language))) {
            folders.add(layout.prefix(instance) + "/" + language.folder());
        }
        folders.addAll(search.of(
                visible,
                dependency -> Stream.concat(
                                ImportPath.of(dependency).filter(language::equals).stream()
                                        .flatMap(
                                                any -> layout.folders(dependency, List.of(language.folder())).stream()),
                                language == ImportPath.PYTHON
                                        ? layout.pythonFolders(dependency).stream()
                                        : Stream.empty())
                        .toList()));
        return folders;
    }

    /** The nearest dependency has the last word. */
    private void exported() {
        List<Instance> visible = Reach.ALL.nearest(instance);
        Collections.reverse(visible);
        for (Instance dependency : visible) {
            Lookups theirs = new Lookups(instance, layout).of(dependency);
            for (Assignment export : dependency.select(dependency.descriptor().exports())) {
                if (export.name().startsWith(Assignment.EXPORTED)) {
                    variables.merge(
                            export.name().substring(Assignment.EXPORTED.length()),
                            theirs.expand(export.value()),
                            export.mode()::combine);
                }
            }
        }
    }

    private void compiler(Instance compiler) {
        for (Language language : instance.languages()) {
            variables.put(language.variable(), layout.ofBuild(instance, language.command()));
        }
        if (instance.languages().contains(Language.FORTRAN)) {
            variables.put("F77", layout.ofBuild(instance, Language.FORTRAN.command()));
        }
        List<Instance> direct = Reach.linked(instance);
        SearchPath flags = new SearchPath(instance, layout, Reach.LINKED, NAMED_IN_FLAGS);
        put("CPPFLAGS", " ", includeFlags(flags, direct));
        put("LDFLAGS", " ", linkFlags(flags, direct, List.of()));
        List<Instance> all = Reach.LINKED.nearest(instance);
        SearchPath wrappers = new SearchPath(instance, layout, Reach.LINKED, NAMED_BY_WRAPPERS);
        put("HPC_INCLUDE_FLAGS", " ", includeFlags(wrappers, all));
        put(
                "HPC_LINK_FLAGS",
                " ",
                linkFlags(
                        wrappers,
                        all,
                        Stream.of(compiler, compiler.compiling(Language.FORTRAN))
                                .distinct()
                                .flatMap(it -> layout
                                        .folders(
                                                it.runtimePackage(),
                                                it.descriptor()
                                                        .compiler()
                                                        .orElseThrow()
                                                        .runtime())
                                        .stream())
                                .toList()));
    }

    /** Its wrappers do not work without this variable. */
    private void intelMpi() {
        Reach.ALL.nearest(instance).stream()
                .filter(it -> it.isExternal() && it.name().equals("intel-mpi"))
                .forEach(mpi -> variables.put("I_MPI_ROOT", layout.prefix(mpi)));
    }

    /** The wrappers put a spec's options for compiling last, where they win over the package's own. */
    private void specFlags() {
        for (String kind : Flags.KINDS) {
            SortedSet<String> words = instance.spec().variants().values().get(kind);
            if (words != null && !instance.descriptor().variants().containsKey(kind)) {
                append(
                        (kind.startsWith("ld") ? "HPC_" : "HPC_SPEC_") + kind.toUpperCase(Locale.ROOT),
                        String.join(",", words));
            }
        }
    }

    private void options(Instance compiler, List<Build.Option> options) {
        Compiler settings = compiler.descriptor().compiler().orElseThrow();
        put(
                "HPC_OPTION_FLAGS",
                " ",
                options.stream()
                        .filter(option -> option == Build.Option.PIC || option == Build.Option.OPENMP)
                        .map(option -> option == Build.Option.PIC ? settings.pic() : settings.openmp())
                        .toList());
        if (options.contains(Build.Option.NO_WERROR)) {
            variables.put("HPC_NO_WERROR", "yes");
        }
        if (instance.dependency("mpi").isEmpty()) {
            return;
        }
        for (Language language : instance.languages()) {
            // An MPI's wrappers must call this build's compiler, not the one that the MPI was built with.
            String wrapper = layout.ofBuild(instance, language.command());
            MpiVariables.of(language).forEach(name -> variables.put(name, wrapper));
            if (options.contains(Build.Option.MPI)) {
                Template export = Template.parse(
                        "{{dep.mpi." + MPI_WRAPPERS.get(language) + "}}",
                        instance.descriptor().build().at());
                variables.put(language.variable(), new Lookups(instance, layout).expand(export));
            }
        }
        variables.computeIfPresent("F77", (name, old) -> variables.get(Language.FORTRAN.variable()));
    }

    /** {@code HPC_MACHINE} tells the wrappers what to do with the machine's folders, if a build names them. */
    private void pinned() {
        if (exposure != Exposure.ALL || variables.containsKey(Exposure.SYSROOT)) {
            // A linker with a sysroot does not follow absolute run paths. And an external may need a newer C library.
            append("HPC_LINK_FLAGS", "-Wl,--allow-shlib-undefined");
        }
        if (exposure == Exposure.ALL) {
            return;
        }
        variables.put("HPC_MACHINE", exposure.hidesLibraries() ? "hidden" : "last");
        String multiarch = instance.target().platform().architecture() + "-linux-gnu";
        // libtool would take these from /etc/ld.so.conf, and some packages compile them in.
        variables.put(
                "lt_cv_sys_lib_dlsearch_path_spec",
                "/lib /usr/lib /lib64 /usr/lib64 /lib/" + multiarch + " /usr/lib/" + multiarch);
        if (!exposure.hidesLibraries()) {
            // With these spellings, the compiler searches its sysroot first.
            append("HPC_OPTION_FLAGS", "-idirafter/usr/include/" + multiarch + " -idirafter/usr/include");
            append("HPC_LINK_FLAGS", "-Wl,-L/usr/lib/" + multiarch + ",-L/usr/lib64,-L/usr/lib");
        }
    }

    private void append(String name, String words) {
        variables.merge(name, words, (before, more) -> before + " " + more);
    }

    private static List<String> includeFlags(SearchPath search, List<Instance> dependencies) {
        return search.subfolders(dependencies, "include").stream()
                .map(folder -> "-I" + folder)
                .toList();
    }

    private List<String> linkFlags(SearchPath search, List<Instance> dependencies, List<String> compilerRuntime) {
        List<String> libraries = search.of(dependencies, dependency -> layout.folders(dependency, LIBRARIES));
        Stream<String> own = LIBRARIES.stream().map(folder -> layout.prefix(instance) + "/" + folder);
        return Stream.concat(
                        libraries.stream().map(folder -> "-L" + folder),
                        Stream.concat(own, Stream.concat(libraries.stream(), compilerRuntime.stream()))
                                .map(folder -> "-Wl,-rpath," + folder))
                .toList();
    }

    private void put(String name, String separator, List<String> parts) {
        if (!parts.isEmpty()) {
            variables.put(name, String.join(separator, parts));
        }
    }
}
