package dev.hpcmaven.plugin.resolver;

import dev.hpcmaven.lockfile.StackException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.aether.repository.RemoteRepository;

/** A repository named on the command line. Its id selects the {@code <server>} in {@code settings.xml}. */
public record RepositoryAddress(String id, String url) {
    /** Takes {@code ID::URL}, the older {@code ID::default::URL}, or a URL or folder alone, whose id is its host. */
    public static RepositoryAddress parse(String text) {
        Matcher named = Pattern.compile("([\\w.-]+)::(?:default::)?(.+)").matcher(text.strip());
        String address = named.matches() ? named.group(2) : text.strip();
        String url = address.matches("\\w+:.*")
                ? address
                : Path.of(address).toAbsolutePath().toUri().toString();
        if (url.matches("\\w+://[^/]*@.*")) {
            throw new StackException("A repository's URL must not hold credentials, since Maven logs it. Put them in a"
                    + " <server> of settings.xml, and name the repository as SERVER-ID::URL.");
        }
        String host = new RemoteRepository.Builder("", "default", url).build().getHost();
        return new RepositoryAddress(named.matches() ? named.group(1) : host.isEmpty() ? "hpc" : host, url);
    }

    RemoteRepository toRepository() {
        return new RemoteRepository.Builder(id, "default", url).build();
    }
}
