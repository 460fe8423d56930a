package dev.hpcmaven.bundles.attestation;

import static dev.hpcmaven.bundles.Json.object;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.hpcmaven.bundles.Json;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.lock.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How a bundle was built, stored as an in-toto statement with a SLSA provenance predicate.
 *
 * @param sha256 the bundle's digest
 * @param inputs the digest of each source and patch, by its role and name
 * @param dependencies the build id of each direct dependency and of the compiler, by name
 */
public record Provenance(
        String sha256,
        Parameters parameters,
        Builder builder,
        SortedMap<String, String> inputs,
        SortedMap<String, String> dependencies) {
    public static final String STATEMENT = "https://in-toto.io/Statement/v1";

    /** An annotation for a bundle whose files come from binary packages. */
    static final String ORIGIN = "origin";

    static final String TAKEN = "taken from binary packages, not built";

    private static final String PREDICATE = "https://slsa.dev/provenance/v1";
    private static final String BUILD_TYPE = "urn:hpc-maven-plugin:build:1";

    /** What was asked for. */
    public record Parameters(String spec, String target, String nodeHash, String buildId) {}

    /** What did the work. */
    public record Builder(String pluginVersion, int rules, String libc, SystemPackages system) {}

    /** What a bundle with this digest must have been built from, if it is {@code instance} of {@code graph}. */
    public static Provenance of(BuildGraph graph, Instance instance, String sha256, Builder builder) {
        Node node = graph.selection().node(instance);
        SortedMap<String, String> inputs = new TreeMap<>();
        node.inputs()
                .forEach(input -> inputs.put(
                        input.role() + " " + input.pin().name(), input.pin().sha256()));
        SortedMap<String, String> dependencies = new TreeMap<>();
        instance.needs().forEach(needed -> dependencies.put(needed.toString(), graph.id(needed)));
        Parameters parameters =
                new Parameters(instance.toString(), instance.target().toString(), node.hash(), graph.id(instance));
        return new Provenance(sha256, parameters, builder, inputs, dependencies);
    }

    /** The statement about the bundle with this file name. */
    public JsonObject toJson(String fileName, String tarSha256, Instant started, Instant finished) {
        return toJson(fileName, tarSha256, started, finished, false);
    }

    /** The same, saying whether the files were taken from binary packages. */
    public JsonObject toJson(String fileName, String tarSha256, Instant started, Instant finished, boolean taken) {
        List<JsonObject> resolved = new ArrayList<>();
        inputs.forEach((name, digest) -> resolved.add(object("name", name, "digest", object("sha256", digest))));
        dependencies.forEach((name, id) -> resolved.add(object("name", name, "digest", object("hpcBuildId", id))));
        return object(
                "_type",
                STATEMENT,
                "subject",
                List.of(object(
                        "name", fileName,
                        "digest", object("sha256", sha256),
                        "annotations",
                                object(
                                        "tarSha256",
                                        tarSha256,
                                        ORIGIN,
                                        Optional.of(TAKEN).filter(any -> taken)))),
                "predicateType",
                PREDICATE,
                "predicate",
                object(
                        "buildDefinition",
                                object(
                                        "buildType", BUILD_TYPE,
                                        "externalParameters", parameters,
                                        "internalParameters", builder,
                                        "resolvedDependencies", resolved),
                        "runDetails",
                                object(
                                        "builder",
                                                object(
                                                        "id",
                                                        "pkg:maven/dev.hpcmaven/hpc-maven-plugin@"
                                                                + builder.pluginVersion()),
                                        "metadata",
                                                object(
                                                        "startedOn",
                                                        started.toString(),
                                                        "finishedOn",
                                                        finished.toString()))));
    }

    /** Reads a statement that {@link #toJson} wrote. */
    public static Provenance read(Path file) throws IOException {
        try {
            JsonObject statement =
                    JsonParser.parseString(Files.readString(file)).getAsJsonObject();
            JsonObject definition = statement.getAsJsonObject("predicate").getAsJsonObject("buildDefinition");
            String type = definition.get("buildType").getAsString();
            if (!type.equals(BUILD_TYPE)) {
                throw new StackException("it has the build type " + type + ", which this plugin does not read. Upgrade"
                        + " hpc-maven-plugin");
            }
            JsonObject subject = statement.getAsJsonArray("subject").get(0).getAsJsonObject();
            Builder builder = Json.GSON.fromJson(definition.get("internalParameters"), Builder.class);
            requireNonNull(builder.system().packages());
            return new Provenance(
                    subject.getAsJsonObject("digest").get("sha256").getAsString(),
                    requireNonNull(Json.GSON.fromJson(definition.get("externalParameters"), Parameters.class)),
                    builder,
                    resolved(definition, "sha256"),
                    resolved(definition, "hpcBuildId"));
        } catch (JsonParseException
                | IllegalStateException
                | NullPointerException
                | ClassCastException
                | IndexOutOfBoundsException e) {
            throw new StackException("it is not a provenance statement of this plugin (" + e.getMessage() + ")");
        }
    }

    private static SortedMap<String, String> resolved(JsonObject definition, String algorithm) {
        SortedMap<String, String> digests = new TreeMap<>();
        for (JsonElement entry : definition.getAsJsonArray("resolvedDependencies")) {
            JsonElement digest =
                    entry.getAsJsonObject().getAsJsonObject("digest").get(algorithm);
            if (digest != null) {
                digests.put(entry.getAsJsonObject().get("name").getAsString(), digest.getAsString());
            }
        }
        return digests;
    }
}
