package dev.hpcmaven.importers.spack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.ImportOptions;
import dev.hpcmaven.importers.ImportReport;
import dev.hpcmaven.importers.Imported;
import dev.hpcmaven.importers.Importer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Writes and imports recipes of a package "demo" and its neighbours. */
abstract class Recipes {

    static final String SHA256 = "ab".repeat(32);

    @TempDir
    Path folder;

    Path save(String directory, String type, String body) throws IOException {
        Path file = Files.createDirectories(folder.resolve("repo").resolve(directory))
                .resolve("package.py");
        String head = """
                # Copyright the authors of this test.
                import os
                from spack.package import *
                class %s:
                    url = "https://example.org/1.0/demo-1.0.tar.gz"
                    version("2.1", sha256="%s")
                    version("1.5", sha256="%<s")
                """;
        return Files.writeString(file, head.formatted(type, SHA256) + body.indent(4));
    }

    ImportReport run(Path from) throws IOException {
        return Importer.run(List.of(new SpackFormat()), new ImportOptions(from, folder.resolve("out"), true, true));
    }

    String convert(String base, String body, Imported.Status expected) throws IOException {
        Imported outcome = run(save("demo", "Demo(" + base + ")", body)).recipes().stream()
                .filter(it -> it.name().equals("demo"))
                .findFirst()
                .orElseThrow();
        assertThat(outcome.status()).as(outcome.toString()).isEqualTo(expected);
        return Files.readString(folder.resolve("out/demo/package.toml"));
    }

    String clean(String base, String body) throws IOException {
        return convert(base, body, Imported.Status.CLEAN);
    }
}
