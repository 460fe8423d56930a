package dev.hpcmaven.bundles.repository;

import dev.hpcmaven.bundles.signing.SigningKey;
import dev.hpcmaven.bundles.signing.TrustedKeys;
import dev.hpcmaven.bundles.signing.Verdict;
import dev.hpcmaven.mirrors.files.Digests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A repository's file and its detached signature, if it has one. */
public record Signed(Coordinates at, Path file, Optional<Path> signature) {
    public static Optional<Signed> get(Repository repository, Coordinates at) throws IOException {
        Optional<Path> file = repository.get(at);
        return file.isEmpty()
                ? Optional.empty()
                : Optional.of(new Signed(at, file.get(), repository.get(at.signature())));
    }

    /** Signs {@code file}, writing the signature beside it. */
    public static Signed sign(Coordinates at, Path file, SigningKey key) throws IOException {
        Path signature = file.resolveSibling(at.signature().fileName());
        key.sign(file, signature);
        return new Signed(at, file, Optional.of(signature));
    }

    public Verdict verify(TrustedKeys keys) throws IOException {
        return signature.isPresent()
                ? keys.verify(file, signature.get())
                : new Verdict.MissingSignature(Path.of(at.signature().fileName()));
    }

    public String sha256() throws IOException {
        return Digests.sha256(file);
    }

    /** The file and then its signature, as a repository stores them. */
    public Map<Coordinates, Path> files() {
        Map<Coordinates, Path> files = new LinkedHashMap<>(Map.of(at, file));
        signature.ifPresent(path -> files.put(at.signature(), path));
        return files;
    }
}
