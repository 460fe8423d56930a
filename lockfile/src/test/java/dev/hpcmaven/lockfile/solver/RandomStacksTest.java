package dev.hpcmaven.lockfile.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.lockfile.Problems;
import dev.hpcmaven.lockfile.Project;
import dev.hpcmaven.lockfile.lock.LockWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomStacksTest {
    @TempDir
    Path folder;

    int seeds() {
        return 30;
    }

    @Test
    void agreesWithTryingEveryGraph() {
        int solvable = 0;
        for (int seed = 0; seed < seeds(); seed++) {
            RandomCatalogue catalogue = new RandomCatalogue(seed);
            Project project = new Project(folder);
            catalogue.write(project, new Random(seed));
            project.stack(catalogue.stack());
            Optional<List<String>> expected = catalogue.preferred();
            if (expected.isPresent()) {
                solvable++;
                project.relock();
                assertThat(project.built()).as("seed %d", seed).isEqualTo(expected.get());
            } else {
                assertThatThrownBy(project::relock, "seed %d", seed)
                        .hasMessageStartingWith("No graph for")
                        .hasMessageContaining("stack.toml:1: specs: asks for");
            }
        }
        assertThat(solvable).isBetween(seeds() / 4, seeds() * 9 / 10);
    }

    @Test
    void locksTheSameAgainAndInAnyOrderOfLines() {
        int solvable = 0;
        for (int seed = 0; seed < seeds(); seed++) {
            RandomCatalogue catalogue = new RandomCatalogue(seed);
            Project project = new Project(folder);
            catalogue.write(project, new Random(1));
            project.stack(catalogue.stack(), catalogue.separate());
            if (new Problems().attempt(project::relock).isPresent()) {
                solvable++;
                assertThat(project.relock()).as("seed %d", seed).isEmpty();
                Project shuffled = new Project(folder);
                catalogue.write(shuffled, new Random(2));
                shuffled.relock();
                assertThat(LockWriter.write(shuffled.lock()))
                        .as("seed %d", seed)
                        .isEqualTo(LockWriter.write(project.lock()));
            }
        }
        assertThat(solvable).isGreaterThan(seeds() / 10);
    }
}
