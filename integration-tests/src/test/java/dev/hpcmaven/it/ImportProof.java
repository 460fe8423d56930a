package dev.hpcmaven.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.toolchain.Machine;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.solver.Earlier;
import dev.hpcmaven.lockfile.solver.Solver;
import dev.hpcmaven.lockfile.stack.Request;
import dev.hpcmaven.lockfile.stack.StackFile;
import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Builds a random sample of imported descriptors as they are, from those of Debian's original tarballs that have their
 * digests. One that takes too long is stopped, and another is drawn. Too slow for every change; docs/importing.md has
 * the command.
 */
class ImportProof {
    private static final Path DESCRIPTORS =
            Path.of(System.getProperty("proof.descriptors", "")).toAbsolutePath();
    private static final Path FOLDER =
            Path.of(System.getProperty("proof.folder", "target/proof")).toAbsolutePath();
    private static final int COUNT = Integer.getInteger("proof.count", 60);
    private static final int EACH = Integer.getInteger("proof.each", 10);
    private static final long MOST_BYTES = Long.getLong("proof.megabytes", 8) << 20;
    private static final int MOST_SECONDS = Integer.getInteger("proof.seconds", 120);
    private static final int TIMED_OUT = 124;
    private static final Pattern ORIGINAL =
            Pattern.compile(" (\\p{XDigit}{64}) (\\d+) (\\S+\\.orig\\.tar\\.[a-z0-9]+)$", Pattern.MULTILINE);

    /** Spack takes Python's build back ends as wheels, which Debian does not have. These are the core catalogue's. */
    private static final List<String> BACK_ENDS = List.of("py-flit-core", "py-packaging", "py-setuptools", "py-wheel");

    private static final List<Path> FOLDERS = List.of(FOLDER.resolve("back-ends"), DESCRIPTORS);

    private record Tarball(String sha256, long size, String url) {}

    private record Sample(String name, String stackToml, List<Tarball> tarballs) {}

    private final Map<String, Tarball> debian = new HashMap<>();
    private final Map<String, String> versionsInDebian = new TreeMap<>();
    private Catalogue catalogue;

    @BeforeEach
    void addBackEnds() throws IOException {
        for (String name : BACK_ENDS) {
            FileUtils.copyDirectory(
                    Host.CHECKOUT.resolve("catalogue/packages").resolve(name).toFile(),
                    FOLDERS.get(0).resolve(name).toFile());
        }
        catalogue = new Catalogue(DESCRIPTORS, FOLDERS, Map.of());
    }

    @Test
    void everyDescriptorLoads() {
        assertThat(catalogue.names())
                .allSatisfy(name -> assertThat(catalogue.find(name)).isPresent());
    }

    @Test
    void mostCleanImportsBuild() throws IOException {
        FileTrees.delete(FOLDER.resolve("repository"));
        Host host = Host.create(FOLDER);
        readDebian(host);
        host.launcher = List.of("timeout", String.valueOf(MOST_SECONDS));
        List<String> names = new ArrayList<>(candidates());
        names.removeAll(BACK_ENDS);
        Collections.shuffle(names, new Random(Long.getLong("proof.seed", 1)));
        String gcc = host.sh(FOLDER, "gcc -dumpfullversion").succeeds().strip();
        Map<Integer, Integer> statuses = new TreeMap<>();
        List<String> languages = List.of("python", "r", "perl");
        for (String kind : List.of("python", "r", "perl", "")) {
            int wanted = ended(statuses) + (kind.isEmpty() ? COUNT - EACH * languages.size() : EACH);
            Iterator<String> next = names.stream()
                    .filter(name -> {
                        String system = catalogue
                                .find(name)
                                .orElseThrow()
                                .build()
                                .system()
                                .toString();
                        return languages.contains(system) ? system.equals(kind) : kind.isEmpty();
                    })
                    .iterator();
            while (next.hasNext() && ended(statuses) < wanted) {
                Optional<Sample> sample = sample(next.next(), gcc).filter(it -> fetch(host, it));
                if (sample.isPresent()) {
                    Run run = build(host, sample.get());
                    Files.writeString(FOLDER.resolve(sample.get().name() + ".log"), run.output());
                    statuses.merge(run.status(), 1, Integer::sum);
                    System.out.printf(
                            "%s: status %d. So far, by status: %s%n",
                            sample.get().name(), run.status(), statuses);
                }
            }
        }
        System.out.println("The logs are in " + FOLDER);
        assertThat(ended(statuses)).isEqualTo(COUNT);
        assertThat(100 * statuses.getOrDefault(0, 0)).isGreaterThanOrEqualTo(90 * COUNT);
    }

    /** The number of builds that were not stopped. */
    private static int ended(Map<Integer, Integer> statuses) {
        return statuses.values().stream().mapToInt(it -> it).sum() - statuses.getOrDefault(TIMED_OUT, 0);
    }

    private void readDebian(Host host) throws IOException {
        String archive = host.sh(FOLDER, "apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1")
                .succeeds()
                .strip();
        for (String release : List.of("bookworm", "trixie")) {
            host.sh(
                            FOLDER,
                            "[ -e " + release + " ] || { "
                                    + download(
                                            archive + "dists/" + release + "/main/source/Sources.xz", release + ".xz")
                                    + " && unxz " + release + ".xz; }")
                    .succeeds();
            for (String entry :
                    Files.readString(FOLDER.resolve(release), ISO_8859_1).split("\n\n")) {
                String pool = StringUtils.substringBetween(entry + "\n", "\nDirectory: ", "\n");
                ORIGINAL.matcher(entry)
                        .results()
                        .forEach(file -> debian.putIfAbsent(
                                file.group(1),
                                new Tarball(
                                        file.group(1),
                                        Long.parseLong(file.group(2)),
                                        archive + pool + "/" + file.group(3))));
            }
        }
    }

    /** The packages that have a version in Debian. */
    private Set<String> candidates() {
        Pattern digest = Pattern.compile("\\p{XDigit}{64}");
        for (String name : catalogue.names()) {
            if (digest.matcher(catalogue.text(name).orElse(""))
                    .results()
                    .anyMatch(it -> debian.containsKey(it.group()))) {
                versionsInDebian.put(
                        name,
                        catalogue.find(name).orElseThrow().releases().stream()
                                .filter(release -> release.origin()
                                        .flatMap(it -> tarball(it, all -> all))
                                        .isPresent())
                                .map(release -> "=" + release.version())
                                .collect(joining(",")));
            }
        }
        versionsInDebian.values().removeIf(String::isEmpty);
        versionsInDebian.keySet().removeAll(Catalogue.shippedNames());
        return versionsInDebian.keySet();
    }

    /** Empty unless the whole graph is clean, and has its sources in Debian within the limit of size. */
    private Optional<Sample> sample(String name, String gcc) {
        List<Instance> graph;
        try {
            // With the compiler's version, a recipe that rules it out is not drawn.
            Request request = StackFile.parse(
                            DESCRIPTORS,
                            stackToml(name, versionsInDebian.keySet()) + "compiler = \"gcc@=" + gcc + "\"\n")
                    .request(Machine.currentPlatform(), new TreeSet<>());
            graph = Instance.closure(Solver.solve(catalogue, request, Earlier.NOTHING), Instance::needs).stream()
                    .filter(it -> !it.isExternal())
                    .toList();
        } catch (StackException needsAVersionThatDebianLacks) {
            return Optional.empty();
        }
        List<Optional<Tarball>> origins = graph.stream()
                .flatMap(instance -> origins(instance)
                        .filter(it -> !(it instanceof Origin.Beside))
                        .map(it -> tarball(it, instance::possible)))
                .toList();
        List<Tarball> tarballs = origins.stream().flatMap(Optional::stream).toList();
        return Optional.of(new Sample(
                        name,
                        stackToml(
                                name,
                                graph.stream()
                                        .map(Instance::name)
                                        .filter(versionsInDebian::containsKey)
                                        .toList()),
                        tarballs))
                .filter(any -> tarballs.size() == origins.size()
                        && tarballs.stream().mapToLong(Tarball::size).sum() <= MOST_BYTES)
                .filter(any -> graph.stream()
                        .allMatch(it -> it.possible(it.descriptor().leftovers()).isEmpty()));
    }

    private static Stream<Origin> origins(Instance instance) {
        Descriptor descriptor = instance.descriptor();
        return Stream.of(
                        descriptor.release(instance.version()).origin().stream(),
                        instance.possible(descriptor.extraSources()).stream()
                                .map(it -> it.value().origin()),
                        instance.possible(descriptor.patches()).stream()
                                .map(it -> it.value().origin()))
                .flatMap(Function.identity());
    }

    private Optional<Tarball> tarball(Origin origin, UnaryOperator<List<Conditional<String>>> applying) {
        return origin instanceof Origin.Download download
                ? applying.apply(download.sha256()).stream()
                        .flatMap(it -> Stream.ofNullable(debian.get(it.value())))
                        .findFirst()
                : Optional.empty();
    }

    private String stackToml(String name, Collection<String> pinned) {
        return "specs = [\"" + name + "\"]\nplatforms = [\"" + Machine.currentPlatform() + "\"]\npackages = [\""
                + StringUtils.join(FOLDERS, "\", \"") + "\"]\nrequire = ["
                + pinned.stream()
                        .map(it -> "\"" + it + "@" + versionsInDebian.get(it) + "\"")
                        .collect(joining(", ")) + "]\n";
    }

    /** A mirror of Debian may lack a file that its index lists. */
    private static boolean fetch(Host host, Sample sample) {
        return sample.tarballs().stream()
                .allMatch(tarball -> Uncheck.get(() -> host.sh(
                                        FOLDER.resolve("mirror/sha256"),
                                        "[ -e " + tarball.sha256() + " ] || "
                                                + download(tarball.url(), tarball.sha256()))
                                .status()
                        == 0));
    }

    private static Run build(Host host, Sample sample) throws IOException {
        String mirror = "-Dhpc.mirror=" + FOLDER.resolve("mirror");
        FileTrees.delete(FOLDER.resolve("of-" + sample.name()));
        Project project = Project.create(host, "of-" + sample.name(), sample.stackToml());
        Run lock = project.mvn("hpc:lock", mirror);
        return lock.status() == 0 ? project.mvn("install", "-T1C", mirror) : lock;
    }

    private static String download(String url, String file) {
        return Shell.command(List.of("/usr/lib/apt/apt-helper", "download-file", url, file));
    }
}
