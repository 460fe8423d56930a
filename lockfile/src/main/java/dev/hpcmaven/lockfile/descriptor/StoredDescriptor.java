package dev.hpcmaven.lockfile.descriptor;

import java.util.Map;

/**
 * A descriptor as a published stack carries it.
 *
 * @param folder where it lay in that stack, which its relative addresses in the lock start from
 * @param files the SHA-256 of each patch beside it
 */
public record StoredDescriptor(String name, String folder, String text, Map<String, String> files) {}
