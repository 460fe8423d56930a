package dev.hpcmaven.bundles.build;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.elf.ElfFile;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.descriptor.Compiler;
import dev.hpcmaven.lockfile.descriptor.Detection;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Finds leaks from the host: shared libraries that a package needs and that nothing which it declares supplies. */
final class LibraryCheck {
    private static final int SHOWN = 10;
    private static final List<String> RUNTIME = Stream.of(
                    "ld-linux*",
                    "libc",
                    "libm",
                    "libmvec",
                    "libdl",
                    "libpthread",
                    "librt",
                    "libutil",
                    "libanl",
                    "libresolv",
                    "libgcc_s",
                    "libstdc++",
                    "libatomic")
            .map(name -> name + ".so*")
            .toList();

    private final Set<String> names = new HashSet<>();
    private final List<String> patterns = new ArrayList<>(RUNTIME);
    private final List<Path> folders = new ArrayList<>();

    private LibraryCheck() {}

    /**
     * A message that names each file and library, if there is any.
     *
     * @param binaries the package's ELF files, by their paths under its prefix
     * @param trees the files of the package and of each dependency
     */
    static Optional<String> run(
            Root root, Instance instance, Map<Path, ElfFile> binaries, Map<Instance, Snapshot> trees) {
        LibraryCheck check = new LibraryCheck();
        check.patterns.addAll(instance.select(instance.descriptor().check().libraries()));
        List<Instance> suppliers = Stream.concat(
                        Stream.of(instance), instance.compiler().filter(Instance::isExternal).stream())
                .toList();
        for (Instance supplier : Instance.closure(suppliers, Instance::runtimeNeeds)) {
            trees.getOrDefault(supplier, Snapshot.NOTHING)
                    .states()
                    .keySet()
                    .forEach(file -> check.names.add(String.valueOf(file.getFileName())));
            if (supplier.isExternal()) {
                check.allowExternal(root, supplier);
            }
        }
        List<String> leaks = new ArrayList<>();
        Set<String> patterns = new TreeSet<>();
        binaries.forEach((file, elf) -> elf.needed().stream()
                .filter(library -> !check.isSupplied(FilenameUtils.getName(library)))
                .forEach(library -> {
                    leaks.add(file + " needs " + library);
                    patterns.add(TomlFiles.quote(FilenameUtils.getName(library).replaceFirst("\\.so.*", ".so*")));
                }));
        if (leaks.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("it was linked against libraries of this machine that it does not declare:\n  "
                + leaks.stream().limit(SHOWN).collect(joining("\n  "))
                + (leaks.size() > SHOWN ? "\n  and " + (leaks.size() - SHOWN) + " more" : "")
                + "\nSwitch the feature off in [build] args, or add the library's package to depends. If every"
                + " machine has it, list it under [check]: libraries = [" + String.join(", ", patterns) + "]");
    }

    private void allowExternal(Root root, Instance external) {
        external.descriptor().search().map(Detection::libraries).ifPresent(patterns::addAll);
        if (external.descriptor()
                .detection()
                .map(Detection::libraries)
                .orElse(List.of())
                .isEmpty()) {
            patterns.add("lib" + external.name().replaceFirst("^lib", "") + "*");
        }
        folders.addAll(root.folders(
                external,
                external.descriptor().compiler().map(Compiler::runtime).orElse(List.of("lib", "lib64"))));
        Stream.ofNullable(root.graph().external(external).environment().get("LD_LIBRARY_PATH"))
                .flatMap(path -> Arrays.stream(path.split(":")))
                .forEach(folder -> folders.add(Path.of(folder)));
    }

    private boolean isSupplied(String library) {
        return names.contains(library)
                || patterns.stream().anyMatch(pattern -> FilenameUtils.wildcardMatch(library, pattern))
                || folders.stream().anyMatch(folder -> Files.exists(folder.resolve(library)));
    }
}
