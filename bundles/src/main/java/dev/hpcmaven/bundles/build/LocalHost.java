package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.process.JobServer;
import dev.hpcmaven.bundles.process.Supervised;
import dev.hpcmaven.lockfile.graph.Instance;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/** Builds on the machine that runs Maven, all within one budget of jobs. */
public record LocalHost(JobServer jobServer) implements BuildHost {
    @Override
    public int jobs(Instance instance) {
        return jobServer.jobs();
    }

    @Override
    public Session open(Instance instance, Consumer<String> progress) {
        return new Session() {
            @Override
            public String parallelMake() {
                return jobServer.join();
            }

            @Override
            public int run(Path script, int jobs, Path log, Consumer<Duration> heartbeat) throws IOException {
                try (Closeable job = jobServer.acquire(jobs)) {
                    return Supervised.run(script, log, heartbeat);
                }
            }
        };
    }

    @Override
    public void close() throws IOException {
        jobServer.close();
    }
}
