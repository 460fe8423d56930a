package dev.hpcmaven.mirrors.store;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.mirrors.download.Urls;
import dev.hpcmaven.mirrors.git.GitTree;
import java.util.List;

/** Where a source comes from when neither the cache nor a mirror has it. */
public sealed interface Origin {
    /** A file, at URLs that are tried in order: http, https, absolute {@code file:}, {@code mirror://}, {@code mvn:}. */
    record Download(List<String> urls) implements Origin {
        public Download {
            urls = List.copyOf(urls);
        }

        @Override
        public String toString() {
            return urls.stream().map(Urls::shown).collect(joining(", "));
        }
    }

    /** The archive of a pinned git tree. */
    record Git(GitTree tree) implements Origin {}
}
