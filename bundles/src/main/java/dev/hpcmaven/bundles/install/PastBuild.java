package dev.hpcmaven.bundles.install;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.hpcmaven.bundles.attestation.Provenance;
import dev.hpcmaven.lockfile.StackException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** A build as its provenance tells it. That is only shown and decides nothing, so its signature is not checked. */
record PastBuild(Provenance provenance, Instant finished, Duration time) {
    /** Empty for a file that this plugin cannot read. */
    static Optional<PastBuild> read(Path file) throws IOException {
        try {
            Provenance provenance = Provenance.read(file);
            JsonElement times = JsonParser.parseString(Files.readString(file));
            for (String key : List.of("predicate", "runDetails", "metadata")) {
                times = field(times, key);
            }
            Instant finished = Instant.parse(field(times, "finishedOn").getAsString());
            Instant started = Instant.parse(field(times, "startedOn").getAsString());
            return Optional.of(new PastBuild(provenance, finished, Duration.between(started, finished)));
        } catch (StackException | DateTimeParseException | CharacterCodingException e) {
            return Optional.empty();
        }
    }

    private static JsonElement field(JsonElement object, String key) {
        if (!object.isJsonObject() || !object.getAsJsonObject().has(key)) {
            throw new StackException("it has no " + key);
        }
        return object.getAsJsonObject().get(key);
    }
}
