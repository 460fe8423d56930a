package dev.hpcmaven.bundles.repository;

import dev.hpcmaven.bundles.archive.BundleIdentity;
import dev.hpcmaven.lockfile.Fingerprint;

/** The address of one file in a Maven repository. The classifier may be empty. */
public record Coordinates(String group, String name, String version, String classifier, String extension) {
    /** The address of a bundle. */
    public static Coordinates ofBundle(String group, BundleIdentity identity) {
        String version = identity.version() + "-" + Fingerprint.abbreviate(identity.buildId());
        return new Coordinates(group, identity.name(), version, "", "tar.zst");
    }

    /** The address of {@code folder/file}, which is outside Maven's layout. */
    public static Coordinates plain(String folder, String file) {
        return new Coordinates(folder, "", "", "", file);
    }

    public boolean isPlain() {
        return name.isEmpty();
    }

    public Coordinates signature() {
        return new Coordinates(group, name, version, classifier, extension + ".asc");
    }

    public Coordinates pom() {
        return new Coordinates(group, name, version, "", "pom");
    }

    public Coordinates sbom() {
        return new Coordinates(group, name, version, "cyclonedx", "json");
    }

    public Coordinates provenance() {
        return new Coordinates(group, name, version, "provenance", "json");
    }

    public String fileName() {
        return name + "-" + version + (classifier.isEmpty() ? "" : "-" + classifier) + "." + extension;
    }

    @Override
    public String toString() {
        return isPlain() ? group + "/" + extension : group + ":" + fileName();
    }
}
