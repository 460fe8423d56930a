package dev.hpcmaven.it;

import java.nio.file.Files;
import java.nio.file.Path;

/** The programs that {@code .ci/install-tools} provides. */
final class Tools {
    static final Path FOLDER = Path.of(System.getenv().getOrDefault("HPC_TEST_TOOLS", "/opt/hpc-test-tools"));

    private Tools() {}

    static Path prefix(String name) {
        Host.needs(Files.exists(FOLDER.resolve(name + "/ready")), name + " from .ci/install-tools");
        return FOLDER.resolve(name);
    }

    /** The entry of {@code site.toml} for one of conda-forge's GCCs. */
    static String gcc(String name) {
        return """
                [[external]]
                spec = "gcc"
                prefix = "%s"
                commands = { cc = "%2$s-gcc", cxx = "%2$s-g++", fc = "%2$s-gfortran" }
                """.formatted(prefix(name), "x86_64-conda-linux-gnu");
    }
}
