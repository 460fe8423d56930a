package dev.hpcmaven.bundles.toolchain;

import java.util.ArrayList;
import dev.hpcmaven.lockfile.descriptor.Detection;
import java.nio.file.Files;
import java.io.IOException;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.stream.IntStream;
import dev.hpcmaven.lockfile.descriptor.Language;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.Objects;
import java.util.Optional;
import java.nio.file.Path;
import dev.hpcmaven.bundles.process.Probes;
import java.util.Set;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.stack.SiteFile;
import java.util.SortedMap;
import java.util.SortedSet;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.StackException;
import java.util.stream.Stream;
import java.util.TreeMap;
import dev.hpcmaven.lockfile.spec.Version;
import dev.hpcmaven.lockfile.spec.VersionRange;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import dev.hpcmaven.bundles.toolchain.Candidates.Candidate;

/** Finds externals on the machine. */
public final class ExternalFinder {
    /**
     * What a search came to.
     *
     * @param found by the key of its node
     * @param problems for each external that was not found: what was tried, and how to install it or point to it
     */
    public record Result(Map<String, External> found, List<String> problems) {}

    private final SiteFile site;
    private final Machine machine;

    public ExternalFinder(SiteFile site, Machine machine) {
        this.site = site;
        this.machine = machine;
    }

    public Result find(List<Wanted> externals) {
        Result result = new Result(new LinkedHashMap<>(), new ArrayList<>());
        for (Wanted wanted : externals) {
            Set<String> rejections = new LinkedHashSet<>();
            Candidates.of(wanted.assumed().descriptor(), site, machine.environment()).stream()
                    .map(candidate -> examine(wanted, candidate, rejections))
                    .filter(Optional::isPresent)
                    .findFirst()
                    .ifPresentOrElse(
                            external -> result.found().put(wanted.key(), external.get()),
                            () -> result.problems().add(missing(wanted, rejections)));
        }
        return result;
    }

    private Optional<External> examine(Wanted wanted, Candidate candidate, Set<String> rejections) {
        try {
            return Optional.of(accept(wanted, candidate));
        } catch (StackException e) {
            rejections.add(candidate.declared().map(entry -> entry.at() + ": ").orElse("") + e.getMessage());
            return Optional.empty();
        }
    }

    private static External accept(Wanted wanted, Candidate candidate) {
        Optional<Detection> detection = wanted.assumed().descriptor().detection();
        List<Path> needed = new ArrayList<>(List.of(candidate.prefix()));
        detection.ifPresent(it -> it.files().forEach(file -> needed.add(candidate.prefix().resolve(file))));
        for (String key : wanted.commands()) {
            needed.add(Optional.ofNullable(candidate.commands().get(key))
                    .orElseThrow(() -> new StackException("its descriptor lists no command for " + key)));
        }
        for (Path file : needed) {
            if (!Files.exists(file)) {
                throw new StackException("there is no " + file);
            }
        }
        Settings variants = candidate.declared().map(entry -> entry.spec().variants()).orElse(Settings.NONE);
        SortedMap<String, SortedSet<String>> known = new TreeMap<>(wanted.assumed().spec().variants().values());
        known.putAll(variants.values());
        Spec spec = Spec.of(wanted.name(), VersionRange.exactly(version(detection, candidate)), new Settings(known));
        wanted.missedBy(spec).ifPresent(demand -> {
            throw new StackException(candidate.prefix() + " has " + spec.concrete() + ", but " + demand.at()
                    + " needs " + demand.value());
        });
        SortedMap<String, Path> commands = new TreeMap<>(candidate.commands());
        commands.values().removeIf(command -> !Files.exists(command));
        String triple = detection
                .filter(Detection::isCompiler)
                .flatMap(it -> Probes.output(List.of("" + commands.get(Language.C.command()), "-dumpmachine")))
                .orElse("");
        return new External(spec, candidate.prefix(), commands, triple);
    }

    private static Version version(Optional<Detection> detection, Candidate candidate) {
        Optional<VersionRange> declared = candidate.declared().map(entry -> entry.spec().versions());
        Optional<Version> probed = detection.flatMap(it -> probe(it.version(), candidate));
        if (probed.isPresent() && declared.isPresent() && !declared.get().contains(probed.get())) {
            throw new StackException("the spec says version " + declared.get() + ", but " + candidate.prefix()
                    + " has " + probed.get());
        }
        return probed.or(() -> declared.map(range -> range.toString().replaceFirst("^=", ""))
                        .filter(text -> !text.matches(".*[:,].*"))
                        .map(Version::parse))
                .orElseThrow(() -> new StackException("the version in " + candidate.prefix() + " cannot be told"
                        + (declared.isPresent() ? "; write it in the spec" : "")));
    }

    private static Optional<Version> probe(Detection.Probe probe, Candidate candidate) {
        Stream<String> texts = probe.files().stream().flatMap(file -> read(candidate.prefix().resolve(file)));
        if (!probe.run().isEmpty()) {
            List<String> command = new ArrayList<>(probe.run());
            command.set(0, String.valueOf(candidate.commands().get(command.get(0))));
            texts = Stream.concat(Probes.output(command).stream(), texts);
        }
        return texts.map(probe.pattern()::matcher).filter(Matcher::find).findFirst().map(match -> Version.parse(
                IntStream.rangeClosed(1, match.groupCount())
                        .mapToObj(match::group)
                        .filter(Objects::nonNull)
                        .collect(joining("."))));
    }

    private static Stream<String> read(Path file) {
        try {
            return Stream.of(Files.readString(file, ISO_8859_1));
        } catch (IOException absent) {
            return Stream.empty();
        }
    }

    private String missing(Wanted wanted, Set<String> rejections) {
        Optional<Detection> detection = wanted.assumed().descriptor().detection();
        String name = wanted.name();
        List<String> lines = new ArrayList<>();
        lines.add("The external " + wanted.assumed()
                + (wanted.users().isEmpty() ? "" : ", needed by " + String.join(", ", wanted.users()) + ",")
                + " was not found.");
        rejections.forEach(rejection -> lines.add("Passed over: " + rejection + "."));
        detection.map(Detection::install).filter(hint -> !hint.isEmpty())
                .ifPresent(hint -> lines.add("To install it: " + hint + "."));
        String shortcuts = detection.stream()
                .flatMap(it -> Stream.concat(
                        it.commands().values().stream().limit(1).map(command -> "put " + command + " on the PATH, "),
                        it.variables().stream().limit(1).map(variable -> "set " + variable + ", ")))
                .collect(joining());
        lines.add("To point to it: " + shortcuts + (shortcuts.isEmpty() ? "" : "or ") + "add this to " + site.path() + ":");
        lines.add("  [[external]]");
        lines.add("  spec = \"" + name + (detection.isPresent() ? "" : "@VERSION") + "\"");
        lines.add("  prefix = \"/path/to/" + name + "\"");
        return String.join("\n  ", lines);
    }
}
