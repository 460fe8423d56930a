package dev.hpcmaven.lockfile.descriptor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A descriptor as a published stack carries it.
 *
 * @param folder where it lay in that stack, which its relative addresses in the lock start from
 * @param files the SHA-256 of each patch beside it, and of each that an override adds
 * @param overrides the stacks that override it, each after those that it extends
 */
public record StoredDescriptor(
        String name, String folder, String text, Map<String, String> files, List<Overrider> overrides) {
    /** A stack's coordinates, and the text of its {@code stack.toml}. */
    public record Overrider(String stack, String text) {}

    /** A manifest of format 1 has no overrides. */
    public StoredDescriptor(
            String name, String folder, String text, Map<String, String> files, @Nullable List<Overrider> overrides) {
        this.name = name;
        this.folder = folder;
        this.text = text;
        this.files = files;
        this.overrides = overrides == null ? List.of() : overrides;
    }

    public StoredDescriptor(String name, String folder, String text, Map<String, String> files) {
        this(name, folder, text, files, List.of());
    }
}
