package dev.hpcmaven.plugin.resolver;

import dev.hpcmaven.mirrors.Listener;
import org.apache.maven.plugin.logging.Log;

/** Shows progress in Maven's log. */
public record MavenListener(Log log) implements Listener {
    @Override
    public void progress(String line) {
        log.info(line);
    }

    @Override
    public void warn(String line) {
        log.warn(line);
    }
}
