package dev.hpcmaven.bundles.attestation;

import static dev.hpcmaven.bundles.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.hpcmaven.bundles.repository.StackId;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Node;
import dev.hpcmaven.lockfile.lock.Pin;
import dev.hpcmaven.lockfile.spec.Version;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A CycloneDX 1.6 bill of materials. It has no time or serial number, so the same build gives the same document. */
public final class Sbom {
    private static final int CPE_FIELDS = 13;

    private final BuildGraph graph;
    private final Map<Instance, String> digests;

    /** {@code digests} has the SHA-256 of each bundle that is published. */
    public Sbom(BuildGraph graph, Map<Instance, String> digests) {
        this.graph = graph;
        this.digests = digests;
    }

    /** One bundle, and all that went into it. */
    public JsonObject ofBundle(Instance instance) {
        List<Instance> below = Instance.closure(instance.needs(), Instance::needs);
        Set<Instance> runtime = Set.copyOf(Instance.closure(List.of(instance), Instance::runtimeNeeds));
        return document(component(instance, true), edges(graph.id(instance), instance.needs()), below, runtime);
    }

    /** The whole graph. */
    public JsonObject ofStack(StackId stack) {
        List<Instance> roots = graph.selection().roots();
        JsonObject subject = object(
                "type",
                "platform",
                "bom-ref",
                stack.toString(),
                "group",
                stack.group(),
                "name",
                stack.name(),
                "version",
                stack.version());
        Set<Instance> runtime = Set.copyOf(Instance.closure(roots, Instance::runtimeNeeds));
        return document(
                subject, edges(stack.toString(), roots), graph.selection().all(), runtime);
    }

    private JsonObject document(
            JsonObject subject, JsonObject subjectEdges, List<Instance> parts, Set<Instance> runtime) {
        return object(
                "bomFormat",
                "CycloneDX",
                "specVersion",
                "1.6",
                "version",
                1,
                "metadata",
                object("component", subject),
                "components",
                parts.stream()
                        .map(part -> component(part, runtime.contains(part)))
                        .toList(),
                "dependencies",
                Stream.concat(Stream.of(subjectEdges), parts.stream().map(part -> edges(graph.id(part), part.needs())))
                        .toList());
    }

    private JsonObject edges(String from, List<Instance> to) {
        return object(
                "ref", from, "dependsOn", to.stream().map(graph::id).distinct().toList());
    }

    private JsonObject component(Instance instance, boolean runtime) {
        Descriptor.About about = instance.descriptor().about();
        List<Node.Input> inputs = graph.selection().node(instance).inputs();
        List<JsonObject> properties = new ArrayList<>();
        properties.add(property("spec", instance.toString()));
        properties.add(property("external", String.valueOf(instance.isExternal())));
        if (instance.isTaken()) {
            properties.add(property(Provenance.ORIGIN, Provenance.TAKEN));
        }
        inputs.forEach(input -> properties.add(property(
                input.role().toString(),
                input.pin().sha256() + " " + input.pin().name())));
        return object(
                "type", "library",
                "bom-ref", graph.id(instance),
                "name", instance.name(),
                "version", instance.version().toString(),
                "description", given(about.description()),
                "scope", runtime ? "required" : "excluded",
                "hashes", Optional.ofNullable(digests.get(instance)).map(Sbom::hashes),
                "licenses", given(instance.license()).map(license -> List.of(object("expression", license))),
                "cpe", given(about.cpe()).map(cpe -> cpe(cpe, instance.version())),
                "purl", "pkg:generic/" + instance.name() + "@" + instance.version(),
                "pedigree", pedigree(inputs),
                "externalReferences",
                        Stream.concat(
                                        given(about.homepage())
                                                .map(url -> object("type", "website", "url", iri(url)))
                                                .stream(),
                                        inputs.stream()
                                                .filter(input -> input.role() != Node.Role.PATCH)
                                                .map(input -> reference(input, instance.isTaken())))
                                .toList(),
                "properties", properties);
    }

    private static JsonObject reference(Node.Input input, boolean binary) {
        String kind = binary ? "distribution" : "source-distribution";
        Pin pin = input.pin();
        return object(
                "type", pin instanceof Pin.Git ? "vcs" : kind,
                "url", iri(pin instanceof Pin.Git git ? git.url() : pin.name()),
                "hashes", hashes(pin.sha256()));
    }

    private static Optional<JsonObject> pedigree(List<Node.Input> inputs) {
        List<JsonObject> commits = new ArrayList<>();
        List<JsonObject> patches = new ArrayList<>();
        for (Node.Input input : inputs) {
            if (input.pin() instanceof Pin.Git git) {
                commits.add(object("uid", git.commit(), "url", iri(git.url())));
                git.submodules()
                        .forEach(it -> commits.add(
                                object("uid", it.commit(), "url", iri(it.url()), "message", "submodule " + it.path())));
            } else if (input.role() == Node.Role.PATCH) {
                patches.add(object(
                        "type",
                        "unofficial",
                        "diff",
                        object("url", iri(input.pin().name()))));
            }
        }
        return commits.isEmpty() && patches.isEmpty()
                ? Optional.empty()
                : Optional.of(object("commits", commits, "patches", patches));
    }

    /** A descriptor gives the name as far as the product. The version and the wildcards follow. */
    private static String cpe(String product, Version version) {
        String name = product + ":" + version;
        return name + ":*".repeat(Math.max(0, CPE_FIELDS - name.split(":").length));
    }

    /** The schema takes only IRIs, which neither git's {@code user@host:path} nor a name with a space is. */
    private static String iri(String address) {
        String url = address.replaceFirst("^([^/:]+@[^/:]+):/?", "ssh://$1/");
        return Pattern.compile("[^\\w:/?#@!$&'()*+,;=.~%-]+")
                .matcher(url)
                .replaceAll(odd -> URLEncoder.encode(odd.group(), UTF_8).replace("+", "%20"));
    }

    private static List<JsonObject> hashes(String sha256) {
        return List.of(object("alg", "SHA-256", "content", sha256));
    }

    private static JsonObject property(String name, String value) {
        return object("name", "hpc:" + name, "value", value);
    }

    private static Optional<String> given(String text) {
        return Optional.of(text).filter(it -> !it.isEmpty());
    }
}
