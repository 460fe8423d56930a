package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.elf.ElfFile;
import dev.hpcmaven.bundles.plan.internal.Exposure;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Where the machine keeps headers and the libraries to link against, which a {@link Sandbox} covers. */
final class DevelopmentFiles {
    /** The machine's own programs still need its shared libraries, and reach them here. */
    private static final String ASIDE = "/dev/.machine";

    private final Root root;
    private @Nullable List<String> mounts;

    DevelopmentFiles(Root root) {
        this.root = root;
    }

    /** Those that can be covered whole. An external program may need any of a site's other software. */
    static Stream<Path> folders(Exposure exposure) {
        Stream<String> site =
                exposure == Exposure.UTILITIES ? Stream.of("/usr/local", "/opt") : Stream.of("/usr/local/include");
        return Stream.concat(
                        Stream.of("/usr/include", "/usr/lib/gcc", "/usr/lib/pkgconfig", "/usr/share/pkgconfig"), site)
                .map(Path::of);
    }

    /** Options for bubblewrap that replace each library folder with one of links to what programs load from it. */
    synchronized List<String> libraryMounts() throws IOException {
        if (mounts == null) {
            String multiarch =
                    root.graph().selection().graph().target().platform().architecture() + "-linux-gnu";
            List<Path> folders = Stream.of("/usr/lib/" + multiarch, "/lib/" + multiarch, "/usr/lib64", "/lib64")
                    .map(Path::of)
                    .filter(Files::isDirectory)
                    .map(folder -> Uncheck.get(folder::toRealPath))
                    .distinct()
                    .toList();
            List<String> words = new ArrayList<>();
            for (Path folder : folders) {
                words.addAll(List.of("--ro-bind", folder.toString(), ASIDE + folder));
                words.addAll(List.of("--ro-bind", links(folder, folders).toString(), folder.toString()));
            }
            mounts = words;
        }
        return mounts;
    }

    private Path links(Path folder, List<Path> replaced) throws IOException {
        Path links = Path.of(root.path() + "/sandbox" + folder);
        FileTrees.delete(links);
        Files.createDirectories(links);
        for (Path entry : FileTrees.children(folder)) {
            if (Files.isReadable(entry) && !isForLinking(entry)) {
                Path real = entry.toRealPath();
                Files.createSymbolicLink(
                        links.resolve(folder.relativize(entry)),
                        replaced.stream().anyMatch(real::startsWith) ? Path.of(ASIDE + real) : real);
            }
        }
        return links;
    }

    /** A name without a version is a link or a script for the linker, unless it is the library itself. */
    private static boolean isForLinking(Path entry) throws IOException {
        String name = String.valueOf(entry.getFileName());
        return name.matches("pkgconfig|cmake|.*\\.(a|la|o)")
                || (name.endsWith(".so")
                        && Files.isRegularFile(entry)
                        && (Files.isSymbolicLink(entry) || ElfFile.read(entry).isEmpty()));
    }
}
