package dev.hpcmaven.mirrors.store;

import dev.hpcmaven.mirrors.fixtures.GitRepo;
import dev.hpcmaven.mirrors.fixtures.Programs;
import dev.hpcmaven.mirrors.git.GitRequest;
import dev.hpcmaven.mirrors.git.GitTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;

/** Repositories in one folder, which git-http-backend serves. */
abstract class GitFixture extends StoreFixture {
    static final GitRequest.Ref MAIN = new GitRequest.Ref(GitRequest.Kind.BRANCH, "main");

    Path repos;
    String base;

    @BeforeEach
    void serveRepositories() throws IOException {
        repos = Files.createDirectory(folder.resolve("repos"));
        base = server.on("/git", GitRepo.backend(repos, false));
    }

    GitRepo repo(String name, String script) throws Exception {
        return GitRepo.create(repos.resolve(name), script);
    }

    static GitRequest.Ref tag(String name) {
        return new GitRequest.Ref(GitRequest.Kind.TAG, name);
    }

    static GitRequest.Ref commit(String id) {
        return new GitRequest.Ref(GitRequest.Kind.COMMIT, id);
    }

    Source pin(String url, GitRequest.Ref ref) throws IOException {
        return store().pin("top 1.0", new GitRequest(url, ref, GitRequest.Submodules.ALL));
    }

    static GitTree tree(Source source) {
        return ((Origin.Git) source.origin()).tree();
    }

    /** The source as GNU tar unpacks it. */
    Path unpack(Source source) throws Exception {
        Path target = Files.createTempDirectory(folder, "unpacked");
        Programs.run(Programs.builder(
                target, Programs.require("tar"), "xf", store().fetch(source).toString()));
        return target.resolve("source");
    }
}
