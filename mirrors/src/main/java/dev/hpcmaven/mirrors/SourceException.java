package dev.hpcmaven.mirrors;

import java.io.IOException;

/** A source that cannot be had, trusted, unpacked or patched. The message is complete and meant for the user. */
public class SourceException extends IOException {
    public SourceException(String message) {
        super(message);
    }

    public SourceException(String message, Throwable cause) {
        super(message, cause);
    }
}
