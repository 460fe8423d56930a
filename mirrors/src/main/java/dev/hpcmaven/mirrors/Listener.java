package dev.hpcmaven.mirrors;

/** Hears what happens while sources are fetched. Called from any thread; no line holds a credential. */
public interface Listener {
    void progress(String line);

    /** Something is wrong and should be mended, although the work goes on. */
    void warn(String line);
}
