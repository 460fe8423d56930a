package dev.hpcmaven.mirrors.store;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Somewhere that may have a source.
 *
 * @param name is fit for messages
 */
record Place(Role role, String name, Delivery delivery) {
    /** Decides what wrong content means. */
    enum Role {
        MIRROR,
        URL,
        GIT
    }

    /** Fills a file, or throws a {@link TransferException} that says why this place cannot. */
    @FunctionalInterface
    interface Delivery {
        void fill(Path file) throws IOException;
    }
}
