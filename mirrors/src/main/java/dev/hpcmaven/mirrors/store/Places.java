package dev.hpcmaven.mirrors.store;

import dev.hpcmaven.mirrors.download.Downloader;
import dev.hpcmaven.mirrors.download.MirrorLists;
import dev.hpcmaven.mirrors.download.TransferException;
import dev.hpcmaven.mirrors.download.Urls;
import dev.hpcmaven.mirrors.git.GitSources;
import dev.hpcmaven.mirrors.git.GitTree;
import java.util.List;
import java.util.stream.Stream;

/** Lists where a source is looked for, in order. */
final class Places {
    private static final String DIGEST = "{sha256}";

    private final List<String> mirrors;
    private final MirrorLists lists;
    private final Downloader downloader;
    private final GitSources git;

    Places(List<String> mirrors, MirrorLists lists, Downloader downloader, GitSources git) {
        this.mirrors = List.copyOf(mirrors);
        this.lists = lists;
        this.downloader = downloader;
        this.git = git;
    }

    List<Place> mirrorsOf(Source source) {
        return mirrors.stream()
                .map(mirror -> mirror.contains(DIGEST)
                        ? mirror.replace(DIGEST, source.sha256())
                        : Urls.append(mirror, DigestFolder.relativePath(source.sha256())))
                .flatMap(url -> at(Place.Role.MIRROR, source.label(), url))
                .toList();
    }

    List<Place> originOf(Source source) {
        if (source.origin() instanceof Origin.Download download) {
            return urls(source.label(), download.urls());
        }
        GitTree tree = ((Origin.Git) source.origin()).tree();
        return List.of(new Place(
                Place.Role.GIT, GitSources.shown(tree.url()), file -> git.archive(source.label(), tree, file)));
    }

    List<Place> urls(String label, List<String> urls) {
        return urls.stream()
                .distinct()
                .flatMap(url -> at(Place.Role.URL, label, url))
                .toList();
    }

    private Stream<Place> at(Place.Role role, String label, String url) {
        try {
            return lists.expand(url).stream()
                    .map(each -> new Place(role, Urls.shown(each), file -> downloader.download(label, each, file)));
        } catch (TransferException unusable) {
            return Stream.of(new Place(role, Urls.shown(url), file -> {
                throw unusable;
            }));
        }
    }
}
