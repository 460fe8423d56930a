package dev.hpcmaven.bundles.toolchain.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hpcmaven.bundles.toolchain.External;
import dev.hpcmaven.bundles.toolchain.ExternalFinder;
import dev.hpcmaven.bundles.toolchain.Machine;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.bundles.toolchain.Wanted;
import dev.hpcmaven.lockfile.Problems;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.stack.SiteFile;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Lets one library with MPICH's binary interface stand in for another, against which a published stack was built. */
public final class MpichAbi {
    /** Cray's own libraries have the compiler in their names, so its MPI can only be the one that stands in. */
    private static final Set<String> REPLACEABLE = Set.of("mpich", "intel-mpi", "mvapich", "mvapich2");

    /** For C, C++ and Fortran: the usual name of the library, and Debian's. */
    private static final List<List<String>> NAMES = List.of(
            List.of("libmpi.so.12", "libmpich.so.12"),
            List.of("libmpicxx.so.12", "libmpichcxx.so.12"),
            List.of("libmpifort.so.12", "libmpichfort.so.12"));

    private static final List<String> FOLDERS =
            List.of("lib-abi-mpich", "lib/release", "lib", "lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu");

    private MpichAbi() {}

    /** What the site file puts in the place of {@code wanted}, if it has an entry that {@code replaces} it. */
    public static Optional<External> standIn(Wanted wanted, Catalogue catalogue, SiteFile site, Machine machine) {
        return site.externals().stream()
                .filter(entry -> entry.replaces().equals(Optional.of(wanted.name())) && wanted.isMeantBy(entry.when()))
                .findFirst()
                .map(entry -> find(wanted, entry, catalogue, site, machine));
    }

    private static External find(
            Wanted wanted, SiteFile.External entry, Catalogue catalogue, SiteFile site, Machine machine) {
        if (!REPLACEABLE.contains(wanted.name())) {
            throw entry.at()
                    .error("only MPICH, Intel MPI and MVAPICH can be replaced, because they share one binary"
                            + " interface. Install " + wanted.name() + " itself, and delete \"replaces\".");
        }
        Instance other = new Instance(
                catalogue.external(entry.spec().name(), entry.at()),
                Instance.Kind.ASSUMED,
                entry.spec(),
                wanted.assumed().target(),
                Optional.empty(),
                List.of());
        ExternalFinder.Result result = new ExternalFinder(
                        new SiteFile(site.path(), List.of(entry), Map.of(), Optional.empty()), machine)
                .find(List.of(
                        new Wanted(wanted.key(), other, List.of(), Set.of(), wanted.users(), wanted.compilers())));
        Problems.refuse(result.problems());
        External found = result.found().values().iterator().next();
        if (library(found.prefix(), NAMES.get(0)).isEmpty()) {
            throw entry.at()
                    .error(found.prefix() + " has no " + String.join(" or ", NAMES.get(0)) + ", so "
                            + found.spec().concrete() + " cannot replace " + wanted.name()
                            + ". Name an MPI of the MPICH family.");
        }
        return found.standingIn();
    }

    /** Makes {@code folder} a prefix in which the stand-in's libraries have every name that a program may ask for. */
    public static void link(Path folder, External standIn, boolean whole) throws IOException {
        Map<Path, Path> links = new TreeMap<>();
        // The loader looks for a library's neighbours beside the link, and not beside the file.
        for (String from : whole ? List.of("", "lib64", "lib") : List.<String>of()) {
            Path real = standIn.prefix().resolve(from);
            for (Path file : Files.isDirectory(real) ? FileTrees.children(real) : List.<Path>of()) {
                links.put(folder.resolve(from.isEmpty() ? "" : "lib").resolve(real.relativize(file)), file);
            }
        }
        links.remove(folder.resolve("lib"));
        links.remove(folder.resolve("lib64"));
        for (List<String> names : NAMES) {
            library(standIn.prefix(), names)
                    .ifPresent(file -> names.forEach(name -> links.put(folder.resolve("lib/" + name), file)));
        }
        for (Path parent : List.of(folder, folder.resolve("lib"))) {
            for (Path old : FileTrees.children(FileTrees.createDirectories(parent))) {
                if (!links.containsKey(old) && !Files.isDirectory(old, NOFOLLOW_LINKS)) {
                    Files.delete(old);
                }
            }
        }
        for (Map.Entry<Path, Path> link : links.entrySet()) {
            Root.link(link.getKey(), link.getValue());
        }
    }

    private static Optional<Path> library(Path prefix, List<String> names) {
        return FOLDERS.stream()
                .flatMap(folder -> names.stream().map(prefix.resolve(folder)::resolve))
                .filter(Files::exists)
                .findFirst();
    }
}
