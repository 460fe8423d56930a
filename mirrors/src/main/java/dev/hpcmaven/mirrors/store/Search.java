package dev.hpcmaven.mirrors.store;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.mirrors.Listener;
import dev.hpcmaven.mirrors.download.Retries;
import dev.hpcmaven.mirrors.download.TransferException;
import dev.hpcmaven.mirrors.download.WebPages;
import dev.hpcmaven.mirrors.files.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Goes through places until one gives acceptable content, and remembers why each of the others did not. */
final class Search {
    private final String label;
    private final Listener listener;
    private final List<String> failures = new ArrayList<>();
    private final Set<String> advice = new LinkedHashSet<>();
    /** Held back until a later place delivers, since otherwise the error says the same. */
    private final List<String> warnings = new ArrayList<>();

    Search(String label, Listener listener) {
        this.label = label;
        this.listener = listener;
    }

    /** Whether one of the places gave the pinned content, which is then in {@code partial}. */
    boolean findPinned(List<Place> places, String sha256, Partial partial) throws IOException {
        for (Place place : places) {
            try {
                boolean resumed = partial.size() > 0;
                String found = receive(place, partial);
                if (resumed && !found.equals(sha256)) {
                    // The fault may lie in the bytes that came from elsewhere.
                    partial.discard();
                    found = receive(place, partial);
                }
                if (found.equals(sha256)) {
                    warnings.forEach(listener::warn);
                    return true;
                }
                wrongContent(place, partial.file(), sha256, found);
                partial.discard();
            } catch (TransferException e) {
                failed(place, e);
            }
        }
        return false;
    }

    /** The digest of the first content that can be a source, which is then in {@code partial}. */
    Optional<String> findAny(List<Place> places, Partial partial) throws IOException {
        for (Place place : places) {
            try {
                partial.discard();
                String found = receive(place, partial);
                Optional<String> impostor = impostor(partial.file());
                if (impostor.isEmpty()) {
                    warnings.forEach(listener::warn);
                    return Optional.of(found);
                }
                failed(place, TransferException.permanent(impostor.get()));
            } catch (TransferException e) {
                failed(place, e);
            }
        }
        return Optional.empty();
    }

    void damaged(String description) {
        failures.add(description);
        listener.warn(label + ": " + description);
    }

    /** The headline, a line for each place, and what to do. */
    String report(String headline) {
        Stream<String> places = failures.isEmpty() ? Stream.of("no URL is given") : failures.stream();
        return places.map(line -> "\n  " + line).collect(joining("", headline, ""))
                + advice.stream().map(line -> "\n" + line).collect(joining());
    }

    private static String receive(Place place, Partial partial) throws IOException {
        Retries.stopIfInterrupted();
        place.delivery().fill(partial.file());
        return Digests.sha256(partial.file());
    }

    private static Optional<String> impostor(Path file) throws IOException {
        if (Files.size(file) == 0) {
            return Optional.of("it gave an empty file");
        }
        return WebPages.isHtml(file) ? Optional.of("it gave an HTML page instead of the file") : Optional.empty();
    }

    private void wrongContent(Place place, Path file, String expected, String found) throws IOException {
        Optional<String> impostor = impostor(file);
        String sums = "expected sha256 " + expected + ", found " + found;
        if (place.role() == Place.Role.MIRROR) {
            damaged(place.name() + " is damaged: " + impostor.orElse(sums));
            advice.add("Run mvn hpc:mirror where the sources can be reached to repair a damaged mirror.");
            return;
        }
        failed(place, TransferException.permanent(impostor.orElse(sums)));
        if (impostor.isEmpty()) {
            advice.add((place.role() == Place.Role.GIT
                            ? "The pinned commits do not give the pinned archive, so the lock was edited or damaged."
                            : "The file is not the one that was pinned: it was replaced or tampered with.")
                    + " A pin is never moved unasked. If you trust the new content, change any sha256 in the descriptor"
                    + " and run mvn hpc:lock -Dhpc.update=NAME.");
        }
    }

    private void failed(Place place, TransferException failure) {
        String line = place.name() + ": " + failure.reason();
        failures.add(line);
        if (failure.kind() != TransferException.Kind.ABSENT && failure.kind() != TransferException.Kind.OFFLINE) {
            warnings.add(label + ": passed over " + line);
        }
    }
}
