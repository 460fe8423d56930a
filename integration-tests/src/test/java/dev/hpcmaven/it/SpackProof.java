package dev.hpcmaven.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.descriptor.Step;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.descriptor.Variant;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import dev.hpcmaven.lockfile.graph.Places;
import dev.hpcmaven.lockfile.solver.Earlier;
import dev.hpcmaven.lockfile.solver.Solver;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

/**
 * Draws builds of imported packages at random, and has real Spack say whether it would do the same. Every package with a
 * fix-up is among them. Too slow for every change; docs/importing.md has the command.
 */
class SpackProof {
    private static final Path DESCRIPTORS =
            Path.of(System.getProperty("proof.descriptors", "")).toAbsolutePath();
    private static final Path FOLDER =
            Path.of(System.getProperty("proof.folder", "target/proof")).toAbsolutePath();
    private static final int COUNT = Integer.getInteger("proof.count", 300);
    private static final int SEED = Integer.getInteger("proof.seed", 1);

    /** Both sides must know the versions of what the machine supplies. */
    private static final String STACK = """
            compiler = "gcc@=12.2.0"
            target = "x86_64_v3"
            providers = { mpi = "openmpi" }
            externals = [
              "autoconf@=2.72", "automake@=1.16.5", "binutils@=2.44", "cmake@=3.31.9", "cuda@=12.9.1", "hip@=7.2.0",
              "libtool@=2.4.7", "make@=4.4.1", "meson@=1.8.5", "ninja@=1.13.0", "openmpi@=5.0.8", "perl@=5.40.2",
              "pkg-config@=0.29.2", "python@=3.12.12", "r@=4.5.1",
            ]
            """;

    /** The folders that ask_spack.py makes up. */
    private static final Places PLACES = new Places() {
        @Override
        public String prefix(Instance instance) {
            return "/ROOT/" + instance.name();
        }

        @Override
        public String libdir(Instance instance) {
            return prefix(instance) + "/lib";
        }

        @Override
        public List<String> matching(String folder, String pattern) {
            return pattern.startsWith("lib") ? List.of(pattern) : List.of();
        }

        @Override
        public String command(Instance external, String key) {
            return prefix(external) + "/bin/"
                    + external.descriptor().detection().orElseThrow().commands().get(key);
        }

        @Override
        public String ofBuild(Instance instance, String lookup) {
            return lookup.equals("jobs") ? "7" : "/ROOT/" + lookup;
        }
    };

    private final Catalogue catalogue = new Catalogue(DESCRIPTORS, List.of(DESCRIPTORS), Map.of());

    @Test
    void nearlyAllBuildsAreThoseOfSpack() throws IOException, InterruptedException {
        List<String> fixedUp = new ArrayList<>();
        List<String> clean = new ArrayList<>();
        JsonObject report = new Gson().fromJson(Files.readString(DESCRIPTORS.resolve("import.json")), JsonObject.class);
        for (JsonElement each : report.getAsJsonArray("recipes")) {
            JsonObject recipe = each.getAsJsonObject();
            if (!recipe.getAsJsonArray("fixups").isEmpty()) {
                fixedUp.add(recipe.get("name").getAsString());
            } else if (recipe.get("status").getAsString().equals("clean")) {
                clean.add(recipe.get("name").getAsString());
            }
        }
        clean.removeAll(Catalogue.shippedNames());
        Collections.shuffle(clean, new Random(SEED));
        List<Object> builds = new ArrayList<>(fixedUp.parallelStream()
                .flatMap(name -> build(name, name).stream())
                .toList());
        for (int next = 0; builds.size() < COUNT; ) {
            List<String> names = clean.subList(next, next + COUNT - builds.size());
            next += names.size();
            builds.addAll(names.parallelStream()
                    .flatMap(name -> build(name, draw(name)).stream())
                    .toList());
        }
        Files.createDirectories(FOLDER);
        Files.writeString(FOLDER.resolve("builds.json"), new Gson().toJson(builds));
        Process spack = new ProcessBuilder(
                        System.getProperty("proof.spack", "spack"),
                        "python",
                        Path.of("src/test/python/ask_spack.py").toAbsolutePath().toString(),
                        FOLDER.toString())
                .redirectErrorStream(true)
                .start();
        spack.getInputStream().transferTo(System.out);
        assertThat(spack.waitFor()).isZero();
    }

    /** Half of them have the usual version. Up to two switches are turned round. */
    private String draw(String name) {
        Random random = new Random(SEED * 31L + name.hashCode());
        Descriptor descriptor = catalogue.find(name).orElseThrow();
        String version = random.nextBoolean()
                ? ""
                : "@="
                        + descriptor
                                .releases()
                                .get(random.nextInt(descriptor.releases().size()))
                                .version();
        List<Variant> switches = new ArrayList<>(descriptor.variants().values());
        switches.removeIf(it -> it.type() != Variant.Type.SWITCH);
        Collections.shuffle(switches, random);
        return switches.stream()
                .limit(random.nextInt(3))
                .map(it -> (it.defaults().contains("true") ? " ~" : " +") + it.name())
                .collect(joining("", name + version, ""));
    }

    /** Empty if it does not solve, a leftover applies to it, or the machine supplies it. */
    private Optional<Map<String, Object>> build(String name, String spec) {
        try {
            String stack = "specs = [\"" + spec + "\"]\n" + STACK.replaceAll("\"" + name + "@=[\\d.]+\",", "");
            Instance root = Solver.solve(
                            Catalogue.shippedNames().contains(name) ? building(name) : catalogue,
                            StackFile.parse(DESCRIPTORS, stack).request(Platform.X86_64, new TreeSet<>()),
                            Earlier.NOTHING)
                    .get(0);
            if (root.isExternal()
                    || !root.possible(root.descriptor().leftovers()).isEmpty()) {
                System.out.println("Passed over: " + spec);
                return Optional.empty();
            }
            return Optional.of(describe(root));
        } catch (StackException e) {
            System.out.println("Passed over: " + spec + ": "
                    + e.getMessage().lines().findFirst().orElse(""));
            return Optional.empty();
        }
    }

    /** The same descriptors, but this package is not left to the machine. */
    private static Catalogue building(String name) {
        Path copy = FOLDER.resolve("packages").resolve(name);
        Uncheck.run(() -> {
            FileUtils.copyDirectory(DESCRIPTORS.resolve(name).toFile(), copy.toFile());
            Path file = copy.resolve("package.toml");
            Files.writeString(file, Files.readString(file).replace("\nexternal = true", ""));
        });
        return new Catalogue(DESCRIPTORS, List.of(copy.getParent(), DESCRIPTORS), Map.of());
    }

    private Map<String, Object> describe(Instance root) {
        List<Instance> graph = Instance.closure(
                List.of(root), it -> it.links().stream().map(Instance.Link::to).toList());
        Lookups lookups = new Lookups(root, PLACES);
        Function<List<Conditional<Template>>, List<String>> words = entries -> root.select(entries).stream()
                .map(it -> lookups.bind(it).toString())
                .toList();
        Build build = root.descriptor().build();
        List<List<String>> commands = new ArrayList<>();
        Consumer<List<Conditional<Step>>> add = steps -> root.select(steps).stream()
                .map(it -> it instanceof Step.Gated gated ? gated.step() : it)
                .filter(Step.Run.class::isInstance)
                .forEach(it -> commands.add(words.apply(((Step.Run) it).command())));
        add.accept(build.steps());
        for (Build.Phase phase : Build.Phase.values()) {
            add.accept(build.before(phase));
            add.accept(build.instead().getOrDefault(phase, List.of()));
            add.accept(build.after(phase));
        }
        Optional<Origin> origin = root.descriptor().release(root.version()).origin();
        return Map.of(
                "root", graph.indexOf(root),
                "nodes", graph.stream().map(it -> node(it, graph)).toList(),
                "urls",
                        origin.map(it -> it instanceof Origin.Download download
                                        ? words.apply(download.urls())
                                        : List.of(lookups.expand(((Origin.Git) it).url()) + "#"
                                                + ((Origin.Git) it).ref().name()))
                                .orElse(List.of()),
                "patches",
                        root.select(root.descriptor().patches()).stream()
                                .map(it -> patch(root, it))
                                .toList(),
                "args", words.apply(build.args()),
                "commands", commands);
    }

    private static Map<String, Object> node(Instance instance, List<Instance> graph) {
        return Map.of(
                "name", instance.name(),
                "external", instance.isExternal(),
                "version",
                        instance.spec().versions().exact().map(Object::toString).orElse(""),
                "variants", instance.spec().variants().values(),
                "links",
                        instance.links().stream()
                                .map(link -> Map.of(
                                        "to",
                                        graph.indexOf(link.to()),
                                        "types",
                                        link.types(),
                                        "virtuals",
                                        link.virtuals()))
                                .toList());
    }

    /** Its address, or the digest of its file. */
    private static String patch(Instance root, Descriptor.Patch patch) {
        if (patch.origin() instanceof Origin.Download download) {
            return root.select(download.urls()).get(0).toString();
        }
        Path file = DESCRIPTORS.resolve(root.descriptor().folder()).resolve(((Origin.Beside) patch.origin()).file());
        return Uncheck.get(() -> new DigestUtils("SHA-256").digestAsHex(file));
    }
}
