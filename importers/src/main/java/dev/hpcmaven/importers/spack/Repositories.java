package dev.hpcmaven.importers.spack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.python.Stmt;
import dev.hpcmaven.importers.spack.internal.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Finds a package's recipe, beside the one that asks and in the repositories that the user has named. */
final class Repositories {
    private static final Pattern NAMESPACE = Pattern.compile("namespace\\s*:\\s*['\"]?([\\w.]+)");

    /** Where a checkout of spack-packages, and one of Spack before 1.0, has its repository. */
    private static final List<String> PLACES =
            List.of("packages", "repos/spack_repo/builtin/packages", "var/spack/repos/builtin/packages");

    /** @param packages the folder with one folder for each recipe */
    private record Repository(String namespace, Path packages) {}

    private final List<Repository> all;
    private final FixUps fixUps;
    private final Map<Path, String> texts = new ConcurrentHashMap<>();
    private final Map<Path, List<Stmt>> parsed = new ConcurrentHashMap<>();

    Repositories(List<Path> folders, FixUps fixUps) {
        this.fixUps = fixUps;
        this.all =
                folders.stream().map(folder -> Uncheck.get(() -> open(folder))).toList();
    }

    private static Repository open(Path folder) throws IOException {
        Path packages = PLACES.stream()
                .map(folder::resolve)
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(folder)
                .toAbsolutePath()
                .normalize();
        Path about = packages.resolveSibling("repo.yaml");
        Matcher namespace = NAMESPACE.matcher(Files.exists(about) ? Files.readString(about, ISO_8859_1) : "");
        return new Repository(namespace.find() ? namespace.group(1) : "", packages);
    }

    /** @param near the folder of the recipe that asks. Its neighbours come first, unless their repository has a rank. */
    Optional<Path> find(Path near, String name) {
        List<Path> ranked = all.stream().map(Repository::packages).toList();
        return Stream.concat(Stream.ofNullable(near.getParent()).filter(own -> !ranked.contains(own)), ranked.stream())
                .flatMap(packages -> in(packages, name).stream())
                .findFirst();
    }

    /** The recipe that a Python module's name stands for, in the recipe in the folder {@code by}. */
    Optional<Path> imported(Path by, String module, String name) {
        return all.stream()
                .filter(it -> module.startsWith("spack.pkg." + it.namespace() + ".")
                        || module.startsWith("spack_repo." + it.namespace() + ".packages."))
                .map(Repository::packages)
                .findFirst()
                .or(() -> Optional.ofNullable(by.getParent()))
                .flatMap(packages -> in(packages, name));
    }

    private static Optional<Path> in(Path packages, String name) {
        String module = name.replace('-', '_');
        return Stream.of(name, module, "_" + module)
                .filter(folder -> folder.matches("[\\w-]+"))
                .map(folder -> packages.resolve(folder).resolve(SpackFormat.FILE))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** Many recipes ask about the same few, so each is parsed once. */
    List<Stmt> parse(Path file, String name) {
        return parsed.computeIfAbsent(
                file,
                any -> fixUps.parse(
                        Uncheck.get(() -> Recipe.read(file, name)), Names.ofFolder(name), false, outcome -> {}));
    }

    /** Whether the text of a package's recipe passes a test. Empty if there is no such recipe. */
    Optional<Boolean> mentions(Path near, String name, Predicate<String> test) {
        return find(near, name)
                .map(file -> texts.computeIfAbsent(file, any -> Uncheck.get(() -> Files.readString(file, ISO_8859_1))))
                .map(test::test);
    }
}
