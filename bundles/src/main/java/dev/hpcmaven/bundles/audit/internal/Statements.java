package dev.hpcmaven.bundles.audit.internal;

import com.google.gson.JsonParseException;
import dev.hpcmaven.bundles.Json;
import dev.hpcmaven.bundles.report.Verdict;
import dev.hpcmaven.bundles.repository.BundlePom;
import dev.hpcmaven.bundles.repository.Coordinates;
import dev.hpcmaven.bundles.repository.Repository;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.bundles.repository.Signed;
import dev.hpcmaven.bundles.repository.StackId;
import dev.hpcmaven.lockfile.Fingerprint;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.mirrors.files.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Signed audits as a repository holds them. Each is one version of the artifact {@code STACK.audits}. */
public final class Statements {
    public static final String FILE = "audit.intoto.json";
    public static final String PREDICATE = "urn:hpc-maven-plugin:audit:1";

    private record Statement(
            @Nullable String predicateType, @Nullable Report predicate) {}

    private record Report(@Nullable List<@Nullable Entry> packages) {}

    private record Entry(@Nullable String verdict, @Nullable String rebuiltSha256) {}

    private Statements() {}

    /** No package has a dot in its name, so this is never the address of a bundle. */
    static Coordinates coordinates(StackId stack, String version) {
        return new Coordinates(stack.group(), stack.name() + ".audits", version, "", "intoto.json");
    }

    /** Uploads the statement that an audit has left in {@code output}, and lists it last. */
    public static Coordinates deploy(StackId stack, Path output, Repository target, Scratch scratch)
            throws IOException {
        Path file = output.resolve(FILE);
        Coordinates at = coordinates(stack, stack.version() + "-" + Fingerprint.abbreviate(Digests.sha256(file)));
        try {
            target.put(new Signed(at, file, Optional.of(output.resolve(FILE + ".asc"))).files());
            target.put(Map.of(at.pom(), Files.writeString(scratch.newFile(at.pom()), BundlePom.of(at, ""))));
            target.list(at);
        } catch (IOException e) {
            throw new StackException("Cannot upload " + at + " to " + target.name() + ": " + e.getMessage()
                    + "\nCheck the URL, and the <server> with that id in settings.xml. The statement is " + file + ".");
        }
        return at;
    }

    /**
     * The digests of the bundles that were rebuilt identically.
     *
     * @throws StackException with a clause that says why the statement cannot be read
     */
    static Set<String> identical(Path file) throws IOException {
        Statement statement;
        try {
            statement = Json.GSON.fromJson(Files.readString(file), Statement.class);
        } catch (JsonParseException e) {
            throw new StackException("it is no audit: " + e.getMessage());
        }
        if (statement == null || !PREDICATE.equals(statement.predicateType())) {
            throw new StackException("it is no audit of the type " + PREDICATE + ". A newer plugin may read it");
        }
        return Stream.ofNullable(statement.predicate())
                .flatMap(report -> Stream.ofNullable(report.packages()))
                .flatMap(List::stream)
                .filter(entry -> entry != null && Verdict.IDENTICAL.toString().equals(entry.verdict()))
                .flatMap(entry -> Stream.ofNullable(entry.rebuiltSha256()))
                .collect(Collectors.toSet());
    }
}
