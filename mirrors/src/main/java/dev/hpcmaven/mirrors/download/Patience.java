package dev.hpcmaven.mirrors.download;

import java.time.Duration;

/**
 * How long to put up with a server.
 *
 * @param connect the wait for a connection
 * @param stall the wait for the next byte
 * @param firstPause the pause after the first failure; it doubles with each further one
 */
public record Patience(Duration connect, Duration stall, Duration firstPause) {
    public static final Patience DEFAULT =
            new Patience(Duration.ofSeconds(15), Duration.ofSeconds(60), Duration.ofSeconds(1));
}
