package dev.hpcmaven.bundles.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.bundles.repository.Coordinates;
import dev.hpcmaven.bundles.repository.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class UploadsTest {
    private static final Path THEIRS = Path.of("theirs");

    /** Another publisher gets in between the look and the upload, and the refusal spoils the connection. */
    private static final class Contested implements Repository {
        private int questions;

        @Override
        public Optional<Path> get(Coordinates file) throws IOException {
            questions++;
            if (questions == 2) {
                throw new IOException("400 Bad Request");
            }
            return Optional.of(THEIRS).filter(any -> questions > 2);
        }

        @Override
        public void put(Map<Coordinates, Path> files) throws IOException {
            throw new IOException("409 Conflict");
        }

        @Override
        public String name() {
            return "site";
        }

        @Override
        public List<String> versions(String group, String name) {
            return List.of();
        }

        @Override
        public void list(Coordinates file) {}
    }

    @Test
    void theLoserOfARaceGetsTheWinnersFileEvenOverASpoiltConnection() throws IOException {
        Path held = new Uploads(new Contested()).place(new Coordinates("site", "app", "1", "", "pom"), Path.of("ours"));

        assertThat(held).isEqualTo(THEIRS);
    }
}
