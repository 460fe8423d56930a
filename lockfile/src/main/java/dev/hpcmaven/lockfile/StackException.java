package dev.hpcmaven.lockfile;

/** A fault that the user can mend. The message is complete: what is wrong, where, and what to do. */
public class StackException extends RuntimeException {
    public StackException(String message) {
        super(message);
    }
}
