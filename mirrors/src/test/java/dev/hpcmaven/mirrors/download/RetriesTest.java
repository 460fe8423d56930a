package dev.hpcmaven.mirrors.download;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.mirrors.fixtures.Site;
import java.io.IOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RetriesTest {
    private final Site site = new Site();
    private final AtomicInteger tries = new AtomicInteger();
    private final Retries retries =
            new Retries(new Patience(Duration.ZERO, Duration.ZERO, Duration.ofMillis(10)), site);

    private void failWith(IOException failure) throws IOException {
        retries.run("zlib", () -> {
            tries.incrementAndGet();
            throw TransferException.ofConnection("example.org", failure);
        });
    }

    @Test
    void doublesThePauseAndThenGivesUp() {
        long start = System.nanoTime();
        assertThatThrownBy(() -> failWith(new SocketException("reset"))).hasMessageContaining("reset (tried 4 times)");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(10 + 20 + 40));
    }

    @Test
    void doesNotRetryAnUnknownHost() {
        assertThatThrownBy(() -> failWith(new UnknownHostException())).hasMessage("unknown host example.org");
        assertThat(tries).hasValue(1);
    }

    @Test
    void reportsOnlyOnLongTransfers() {
        AtomicLong seconds = new AtomicLong();
        Meter meter = new Meter(site, () -> TimeUnit.SECONDS.toNanos(seconds.get()));
        while (seconds.incrementAndGet() < 12) {
            meter.report("llvm", seconds.get() * 10_000_000, 200_000_000);
        }
        assertThat(site.progress)
                .containsExactly("llvm: 50.0 MB of 200.0 MB (25%)", "llvm: 100.0 MB of 200.0 MB (50%)");
    }
}
