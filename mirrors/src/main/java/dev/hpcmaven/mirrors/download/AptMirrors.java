package dev.hpcmaven.mirrors.download;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The repositories that this machine's apt uses, which a cluster can often reach when it can reach nothing else. */
final class AptMirrors {
    private static final String LIST_PREFIX = "mirror+";

    private AptMirrors() {}

    /** Empty where there is no apt. Makes no connection. */
    static List<String> ofThisMachine() {
        return parse(Clients.ask(
                new ProcessBuilder("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)")));
    }

    /** Keeps what can be read without apt's own transports. Security archives hold few sources, so they go last. */
    static List<String> parse(String repositories) {
        return repositories
                .lines()
                .distinct()
                .flatMap(uri -> uri.startsWith(LIST_PREFIX + "file:") ? listed(uri) : Stream.of(uri))
                .map(uri -> uri.replaceFirst("^copy:", "file:"))
                .filter(uri -> Set.of("http", "https", "file").contains(Urls.scheme(uri)))
                .distinct()
                .sorted(Comparator.comparing(uri -> uri.contains("security")))
                .toList();
    }

    /** Debian's cloud images name a file that has one mirror a line, with its priority after a tab. */
    private static Stream<String> listed(String uri) {
        try {
            return Files.readAllLines(Urls.localPath(uri.substring(LIST_PREFIX.length()))).stream()
                    .map(line -> line.strip().replaceFirst("\\s.*", ""));
        } catch (IOException unreadable) {
            return Stream.empty();
        }
    }
}
