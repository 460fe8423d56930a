package dev.hpcmaven.bundles.repository;

import dev.hpcmaven.lockfile.StackException;

/** A stack's Maven coordinates. */
public record StackId(String group, String name, String version) {
    public static StackId parse(String text) {
        if (!text.strip().matches("(\\w[\\w.+-]*:){2}\\w[\\w.+-]*")) {
            throw new StackException("Expected a stack as GROUP:ARTIFACT:VERSION, found \"" + text + "\".");
        }
        String[] parts = text.strip().split(":");
        return new StackId(parts[0], parts[1], parts[2]);
    }

    @Override
    public String toString() {
        return group + ":" + name + ":" + version;
    }
}
