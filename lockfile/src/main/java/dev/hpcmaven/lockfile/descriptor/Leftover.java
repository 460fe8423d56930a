package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.List;

/**
 * A part of an imported recipe that the descriptor does not express. A build to which it applies is refused.
 *
 * @param file the recipe
 * @param line its line, or 0 for the recipe as a whole
 */
public record Leftover(String file, int line, String reason) {
    static final List<String> KEYS = List.of("file", "line", "reason");

    static Leftover read(Element entry) {
        return new Leftover(
                entry.text("file", ""),
                entry.find("line").map(Element::integer).orElse(0L).intValue(),
                entry.get("reason").string());
    }

    @Override
    public String toString() {
        return file.isEmpty() ? reason : new Location(file, line, "") + ": " + reason;
    }
}
