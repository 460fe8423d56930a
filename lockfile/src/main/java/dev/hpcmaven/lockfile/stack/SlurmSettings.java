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
 * @param patience how long the controller may be away while a build waits for it
 */
public record SlurmSettings(
        Resources resources, Optional<String> account, List<String> options, Duration poll, Duration patience) {
    private static final Duration POLL = Duration.ofSeconds(30);
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    public SlurmSettings(Resources resources, Optional<String> account, List<String> options, Duration poll) {
        this(resources, account, options, poll, PATIENCE);
    }

    static SlurmSettings read(Element table) {
        table.allow(Stream.concat(Resources.KEYS.stream(), Stream.of("options", "poll", "patience"))
                .toList());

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
                seconds(table, "poll", Duration.ofHours(1)).orElse(POLL),
                seconds(table, "patience", Duration.ofDays(7)).orElse(PATIENCE));
    }

    private static Optional<Duration> seconds(Element table, String key, Duration most) {
        return table.find(key).map(value -> {
            if (value.integer() < 1 || value.integer() > most.toSeconds()) {
                throw value.error(
                        "expected from 1 to " + most.toSeconds() + " seconds, found " + value.integer() + ".");
            }
            return Duration.ofSeconds(value.integer());
        });
    }
}
