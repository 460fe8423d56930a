package dev.hpcmaven.plugin;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.repository.Scratch;
import dev.hpcmaven.bundles.signing.SigningKey;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;

/** Shows the signing key, making one if there is none, and exports its public half to <code>keys/</code>. */
@Mojo(name = "key", requiresProject = false, aggregator = true, threadSafe = true)
public final class KeyMojo extends HpcMojo {
    @Override
    void run() throws IOException {
        try (Scratch scratch = scratch()) {
            Workshop workshop = workshop(stackOrCurrentFolder(), scratch);
            SigningKey key = workshop.signingKey();
            Path file = workshop.keysFolder().resolve(key.fingerprint() + ".asc");
            AtomicFiles.writeString(file, key.publicKey());
            print(List.of(
                    "Signing key: " + key.fingerprint() + " (" + key.userId() + ")",
                    "Public key:  " + file,
                    "Commit that file, or hand it to those who install with -Dhpc.trust=FILE."));
        }
    }
}
