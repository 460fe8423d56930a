package dev.hpcmaven.mirrors.git;

import dev.hpcmaven.mirrors.download.TransferException;
import dev.hpcmaven.mirrors.download.Urls;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jgit.errors.RepositoryNotFoundException;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefDatabase;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;

/** A repository on this machine, read in place and never written. */
record LocalRepository(Repository repository) implements GitRepository {
    /** Takes a work tree or a bare repository, with or without its {@code .git} suffix. */
    static LocalRepository open(GitUrl url) throws IOException {
        Path given = Urls.localPath(url.text());
        Path folder = Files.exists(given) ? given : RawPaths.of(RawPaths.name(given) + ".git");
        FileRepositoryBuilder builder = new FileRepositoryBuilder().setMustExist(true);
        if (Files.exists(folder.resolve(".git"))) {
            builder.setWorkTree(folder.toFile());
        } else {
            builder.setGitDir(folder.toFile());
        }
        Repository repository;
        try {
            repository = builder.build();
        } catch (RepositoryNotFoundException e) {
            throw new TransferException(TransferException.Kind.ABSENT, "no git repository is there");
        } catch (IOException | IllegalArgumentException e) {
            throw TransferException.permanent("the repository cannot be read: " + e.getMessage());
        }
        if ("sha256".equals(repository.getConfig().getString("extensions", null, "objectformat"))) {
            repository.close();
            throw GitFailures.sha256Repository();
        }
        return new LocalRepository(repository);
    }

    @Override
    public Map<String, Ref> refs() throws IOException {
        RefDatabase database = repository.getRefDatabase();
        Map<String, Ref> refs = new HashMap<>();
        for (Ref ref : database.getRefs()) {
            refs.put(ref.getName(), ref.getName().startsWith("refs/tags/") ? database.peel(ref) : ref);
        }
        return refs;
    }

    @Override
    public Repository objectsFor(AbbreviatedObjectId wanted) {
        return repository;
    }

    @Override
    public void close() {
        repository.close();
    }
}
