package dev.hpcmaven.lockfile.descriptor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.lockfile.toml.Element;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * How to find the libraries that sites take from their system. These are no descriptors, because a stack that describes
 * one of the libraries keeps its own, and one that does not must still be told so.
 */
final class SystemLibraries {
    private static final String NAME = "system-libraries.toml";
    private static final Element FILE = TomlFiles.parse(
            Uncheck.get(() -> IOUtils.toString(SystemLibraries.class.getResource(NAME), UTF_8)), "(built in) " + NAME);

    private SystemLibraries() {}

    static Optional<Detection> detection(String name) {
        return FILE.find(name).map(Detection::read);
    }
}
