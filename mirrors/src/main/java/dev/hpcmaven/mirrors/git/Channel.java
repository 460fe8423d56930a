package dev.hpcmaven.mirrors.git;

import dev.hpcmaven.mirrors.download.TransferException;
import java.io.IOException;
import java.util.Optional;
import org.eclipse.jgit.transport.Transport;

/** Carries one conversation of JGit with a server, and knows better than JGit why it failed. */
interface Channel extends AutoCloseable {
    /** For {@code git:} URLs, which JGit serves by itself. */
    Channel DIRECT = transport -> {};

    void attachTo(Transport transport);

    /** What went wrong underneath JGit, if anything did. */
    default Optional<TransferException> failure() throws IOException {
        return Optional.empty();
    }

    @Override
    default void close() throws IOException {}
}
