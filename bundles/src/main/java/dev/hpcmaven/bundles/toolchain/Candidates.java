package dev.hpcmaven.bundles.toolchain;

import java.util.Arrays;
import java.util.Comparator;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Detection;
import java.nio.file.Files;
import java.io.IOException;
import dev.hpcmaven.lockfile.descriptor.Language;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.nio.file.Path;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.lockfile.stack.SiteFile;
import java.util.SortedMap;
import java.util.stream.Stream;
import dev.hpcmaven.lockfile.Suggestions;
import java.util.TreeMap;
import dev.hpcmaven.lockfile.spec.Version;
import static java.util.Objects.requireNonNull;
/** Lists the places where an external might be, best first. Starts no program. */
final class Candidates {
    /** A prefix, and where each program would be. */
    record Candidate(Path prefix, SortedMap<String, Path> commands, Optional<SiteFile.External> declared) {}

    private final Map<String, String> environment;
    private final SortedMap<String, String> commands;
    private final Detection detection;

    private Candidates(Detection detection, Map<String, String> environment) {
        this.environment = environment;
        this.commands = detection.commands();
        this.detection = detection;
    }

    /** The site's entries if it has any for this name. Else variables, the {@code PATH}, and the usual prefixes. */
    static List<Candidate> of(Descriptor descriptor, SiteFile site, Map<String, String> environment) {
        Map<String, String> commands =
                descriptor.detection().map(Detection::commands).orElseGet(TreeMap::new);
        List<Candidate> declared = site.externals().stream()
                .filter(entry -> entry.spec().name().equals(descriptor.name()))
                .map(entry -> declared(entry, commands))
                .toList();
        if (!declared.isEmpty() || descriptor.detection().isEmpty()) {
            return declared;
        }
        return new Candidates(descriptor.detection().get(), environment).search();
    }

    private static Candidate declared(SiteFile.External entry, Map<String, String> usual) {
        for (String key : entry.commands().keySet()) {
            if (!usual.containsKey(key)) {
                throw entry.at().error(Suggestions.unknown("command of " + entry.spec().name(), key, usual.keySet()));
            }
        }
        Path prefix = real(entry.prefix());
        SortedMap<String, Path> commands = new TreeMap<>();
        usual.forEach((key, name) ->
                commands.put(key, prefix.resolve("bin").resolve(entry.commands().getOrDefault(key, name)).normalize()));
        return new Candidate(prefix, commands, Optional.of(entry));
    }

    private List<Candidate> search() {
        List<Path> path = Stream.concat(
                        Arrays.stream(environment.getOrDefault("PATH", "").split(":")), Shell.SYSTEM_PATH.stream())
                .filter(folder -> folder.startsWith("/"))
                .map(folder -> real(Path.of(folder)))
                .distinct()
                .toList();
        return Stream.of(
                        under(detection.variables().stream().flatMap(name -> Stream.ofNullable(environment.get(name)))),
                        path.stream().flatMap(folder -> inFolder(folder, "")),
                        under(Stream.concat(detection.prefixes().stream(), Stream.of("/usr"))),
                        path.stream().flatMap(folder -> suffixes(folder).flatMap(suffix -> inFolder(folder, suffix))))
                .flatMap(candidates -> candidates)
                .filter(candidate -> main().map(key -> Files.isExecutable(requireNonNull(candidate.commands().get(key))))
                        .orElse(true))
                .filter(candidate -> detection.files().stream()
                        .allMatch(file -> Files.exists(candidate.prefix().resolve(file))))
                .distinct()
                .toList();
    }

    private Stream<Candidate> under(Stream<String> prefixes) {
        return prefixes.filter(prefix -> prefix.startsWith("/"))
                .map(prefix -> real(Path.of(prefix)))
                .map(prefix -> new Candidate(prefix, programs(prefix.resolve("bin"), ""), Optional.empty()));
    }

    /** A program on the {@code PATH} may be a link into its real prefix. */
    private Stream<Candidate> inFolder(Path folder, String suffix) {
        SortedMap<String, Path> programs = programs(folder, suffix);
        return main().stream().flatMap(key -> {
            Path program = requireNonNull(programs.get(key));
            // ccache poses as the compiler, and would find the build's wrapper in turn.
            return real(program).endsWith("ccache")
                    ? Stream.empty()
                    : Stream.of(real(program), program)
                            .map(file -> new Candidate(file.resolve("../..").normalize(), programs, Optional.empty()));
        });
    }

    /** Distributions install further compilers as {@code gcc-11} or {@code clang-15}. Newest first. */
    private Stream<String> suffixes(Path folder) {
        String[] names = detection.isCompiler() ? folder.toFile().list() : null;
        String plain = commands.getOrDefault(Language.C.command(), "");
        return Arrays.stream(names == null ? new String[0] : names)
                .filter(name -> name.startsWith(plain + "-") && name.substring(plain.length()).matches("-\\d[\\d.]*"))
                .map(name -> Version.parse(name.substring(plain.length() + 1)))
                .sorted(Comparator.reverseOrder())
                .map(version -> "-" + version);
    }

    private SortedMap<String, Path> programs(Path folder, String suffix) {
        SortedMap<String, Path> programs = new TreeMap<>();
        commands.forEach((key, name) -> programs.put(key, folder.resolve(name + suffix)));
        return programs;
    }

    /** The key of the program that tells the version, or else of any. */
    private Optional<String> main() {
        return Stream.concat(detection.version().run().stream().limit(1), commands.keySet().stream()).findFirst();
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            return path;
        }
    }
}
