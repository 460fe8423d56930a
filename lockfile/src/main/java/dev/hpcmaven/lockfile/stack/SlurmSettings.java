package dev.hpcmaven.lockfile.stack;

import dev.hpcmaven.lockfile.descriptor.Resources;
import dev.hpcmaven.lockfile.toml.Element;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@code [slurm]} table of the site file, whose presence makes each build a job.
 *
 * @param options further arguments for {@code sbatch}
 * @param poll the time between two questions to the controller
 */
public record SlurmSettings(Resources resources, Optional<String> account, List<String> options, Duration poll) {
    private static final long POLL_SECONDS = 30;

    static SlurmSettings read(Element table) {
        table.allow(Stream.concat(Resources.KEYS.stream(), Stream.of("account", "options", "poll"))
                .toList());
        long poll = table.find("poll").map(Element::integer).orElse(POLL_SECONDS);
        if (poll < 1 || poll > Duration.ofHours(1).toSeconds()) {
            throw table.get("poll").error("expected from 1 to 3600 seconds, found " + poll + ".");
        }
        for (Element option : table.list("options")) {
            if (!option.string().matches("--[a-z-]+(=.*)?")) {
                throw option.error("expected a long option of sbatch, such as \"--qos=short\", found \""
                        + option.string() + "\".");
            }
        }
        return new SlurmSettings(
                Resources.read(table),
                table.find("account").map(Element::scalar),
                table.strings("options"),
                Duration.ofSeconds(poll));
    }
}
