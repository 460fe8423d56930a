package dev.hpcmaven.importers.environment.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.hpcmaven.importers.spack.internal.Names;
import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.VersionRange;
import dev.hpcmaven.lockfile.spec.internal.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Pins a stack to the versions, variants and providers that Spack has chosen. */
final class SpackLock {
    static final String NAME = "spack.lock";
    private static final Location AT = new Location(NAME, 0, "");

    /** From this format on, which Spack 0.18 brought, a node has its name among its fields. */
    private static final int OLDEST = 4;

    /** What Spack adds to each graph, and a compiler brings along here. */
    private static final Set<String> TOOLCHAIN =
            Set.of("compiler-wrapper", "gcc-runtime", "intel-oneapi-runtime", "glibc", "musl");

    private final Map<String, Set<String>> providers = new TreeMap<>();
    private final JsonObject nodes;
    private final StackDraft stack;

    private SpackLock(JsonObject nodes, StackDraft stack) {
        this.nodes = nodes;
        this.stack = stack;
    }

    static void apply(Path file, StackDraft stack) throws IOException {
        try {
            JsonElement lock = JsonParser.parseString(Files.readString(file));
            if (need(need(lock, "_meta"), "lockfile-version").getAsInt() < OLDEST) {
                throw AT.error("it is from before Spack 0.18. Run spack concretize -f, or move it away.");
            }
            Map<Spec, String> hashes = new HashMap<>();
            for (JsonElement root : list(lock, "roots").toList()) {
                Root.of(AT, "", () -> SpackSpecs.parse(need(root, "spec").getAsString()))
                        .spec()
                        .ifPresent(spec -> hashes.put(spec, need(root, "hash").getAsString()));
            }
            new SpackLock(need(lock, "concrete_specs").getAsJsonObject(), stack).pin(hashes);
        } catch (JsonParseException | IllegalStateException | UnsupportedOperationException | NumberFormatException e) {
            throw AT.error("it is not a lock that Spack wrote. Run spack concretize -f, or move it away.");
        }
    }

    /** A package that has one build gets a requirement. One that has several, or a rival provider, is pinned in each spec. */
    private void pin(Map<Spec, String> hashes) {
        Map<Root, Map<String, Set<Spec>>> graphs = new HashMap<>();
        for (Root root : stack.roots) {
            root.spec()
                    .map(hashes::get)
                    .ifPresentOrElse(
                            hash -> graphs.put(
                                    root, graph(hash).collect(groupingBy(Spec::name, TreeMap::new, toSet()))),
                            () -> stack.omissions.add(root.at(), NAME + " does not have " + root.written()));
        }
        Map<String, Set<Spec>> builds = graphs.values().stream()
                .flatMap(graph -> graph.values().stream().flatMap(Set::stream))
                .collect(groupingBy(Spec::name, TreeMap::new, toSet()));
        builds.values().stream()
                .filter(same -> same.size() == 1)
                .forEach(one -> stack.require.add(new Located<>(one.iterator().next(), AT)));
        Set<String> rivals = new HashSet<>();
        providers.forEach((virtual, names) -> {
            if (names.size() == 1) {
                stack.providers.put(virtual, new Located<>(names.iterator().next(), AT));
            } else {
                rivals.addAll(names);
            }
        });
        builds.entrySet().removeIf(same -> same.getValue().size() == 1 && !rivals.contains(same.getKey()));
        stack.roots.replaceAll(root -> graphs.getOrDefault(root, Map.of()).values().stream()
                .filter(same -> builds.containsKey(same.iterator().next().name()))
                .flatMap(same -> same.size() == 1 ? same.stream() : ambiguous(same))
                .reduce(root, Root::pinned, (one, other) -> other));
    }

    private Stream<Spec> ambiguous(Set<Spec> builds) {
        stack.omissions.add(
                AT, "one spec has several builds of " + builds.iterator().next().name() + ", so none is pinned");
        return Stream.empty();
    }

    /** The builds below a root, as far as what the machine supplies. */
    private Stream<Spec> graph(String root) {
        Map<String, Optional<Spec>> found = new LinkedHashMap<>();
        for (Deque<String> open = new ArrayDeque<>(List.of(root)); !open.isEmpty(); ) {
            String hash = open.remove();
            if (!found.containsKey(hash)) {
                JsonElement node = need(nodes, hash);
                Optional<Spec> build = build(node);
                found.put(hash, build);
                build.ifPresent(any -> list(node, "dependencies").forEach(edge -> follow(edge, open)));
            }
        }
        return found.values().stream().flatMap(Optional::stream);
    }

    private void follow(JsonElement edge, Deque<String> open) {
        String name = need(edge, "name").getAsString();
        String hash = need(edge, "hash").getAsString();
        List<String> virtuals = find(edge, "parameters").stream()
                .flatMap(it -> list(it, "virtuals"))
                .map(JsonElement::getAsString)
                .toList();
        if (virtuals.stream().anyMatch(Names.LANGUAGES::contains)) {
            compiler(need(nodes, hash));
        } else if (!TOOLCHAIN.contains(name)) {
            virtuals.stream()
                    .filter(virtual -> !virtual.equals("pkgconfig"))
                    .forEach(virtual -> providers
                            .computeIfAbsent(virtual, any -> new TreeSet<>())
                            .add(Names.ofPackage(name)));
            open.add(hash);
        }
    }

    private void compiler(JsonElement node) {
        Spec used = Spec.of(Names.ofCompiler(need(node, "name").getAsString()), version(node), Settings.NONE);
        stack.compiler = stack.compiler.or(() -> Optional.of(new Located<>(used, AT)));
        if (!Spelling.includes(used, stack.compiler.orElseThrow().value())) {
            stack.omissions.add(AT, used + " is kept only for the specs that name it");
        }
    }

    private Optional<Spec> build(JsonElement node) {
        Map<String, String> settings = new TreeMap<>();
        find(node, "parameters")
                .ifPresent(all -> all.getAsJsonObject()
                        .asMap()
                        .forEach((key, value) -> settings.put(
                                key,
                                value.isJsonArray()
                                        ? list(all, key)
                                                .map(JsonElement::getAsString)
                                                .collect(joining(","))
                                        : value.getAsString())));
        // The descriptor's conditions choose the patches.
        settings.remove("patches");
        settings.values().removeIf(String::isEmpty);
        Spec spec = SpackSpecs.node(Names.ofPackage(need(node, "name").getAsString()), version(node), settings);
        Optional<String> prefix =
                find(node, "external").flatMap(it -> find(it, "path")).map(JsonElement::getAsString);
        if (prefix.isPresent() && !stack.externals.containsKey(spec.name())) {
            new Externals(stack).add(spec, prefix.get(), List.of(), Map.of());
        }
        if (find(node, "external").isPresent()) {
            return Optional.empty();
        }
        if (Catalogue.shippedNames().contains(spec.name())) {
            stack.omissions.add(AT, spec.name() + " comes from the machine, in the version that it has");
            return Optional.empty();
        }
        find(node, "compiler").ifPresent(this::compiler);
        find(node, "arch")
                .flatMap(arch -> find(arch, "target"))
                .map(target -> target.isJsonObject() ? need(target, "name") : target)
                .ifPresent(target -> stack.target(target.getAsString(), AT));
        return Optional.of(spec);
    }

    private static VersionRange version(JsonElement node) {
        return AT.locate(() ->
                VersionRange.parse("=" + need(node, "version").getAsString().replaceFirst(".*=", "")));
    }

    private static Optional<JsonElement> find(JsonElement table, String key) {
        return Optional.ofNullable(table.getAsJsonObject().get(key)).filter(value -> !value.isJsonNull());
    }

    private static JsonElement need(JsonElement table, String key) {
        return find(table, key).orElseThrow(() -> new JsonParseException(key));
    }

    private static Stream<JsonElement> list(JsonElement table, String key) {
        return find(table, key).map(JsonElement::getAsJsonArray).orElseGet(JsonArray::new).asList().stream();
    }
}
