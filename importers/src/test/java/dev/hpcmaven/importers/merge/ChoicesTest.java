package dev.hpcmaven.importers.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.draft.When;
import dev.hpcmaven.lockfile.spec.Version;
import dev.hpcmaven.lockfile.spec.VersionRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChoicesTest {
    private static final List<String> VERSIONS =
            List.of("1", "1.2", "1.2.1", "1.2a", "1.10", "2.0rc1", "2.0", "2.0-20240101", "main");

    @Test
    void exactlyOneConditionHoldsAtEachWantedPointAndNoneElsewhere() {
        Random random = new Random(7);
        for (int round = 0; round < 300; round++) {
            List<Choices.Point> points = new ArrayList<>();
            for (String version : VERSIONS) {
                for (List<String> specs :
                        List.of(List.of("a=x", "b=x"), List.of("a=x", "b=y"), List.of("a=y", "b=x"))) {
                    if (points.isEmpty() || random.nextInt(3) == 0) {
                        points.add(new Choices.Point(Version.parse(version), specs));
                    }
                }
            }
            BitSet wanted = BitSet.valueOf(new long[] {random.nextLong() & ((1L << points.size()) - 1)});
            List<When> conditions = new Choices(points).conditions(wanted);
            for (int i = 0; i < points.size(); i++) {
                Choices.Point point = points.get(i);
                assertThat(conditions.stream().filter(when -> holds(when, point)))
                        .as("%s at %s", conditions, point)
                        .hasSize(wanted.get(i) ? 1 : 0);
            }
        }
    }

    private static boolean holds(When when, Choices.Point point) {
        return when.when().stream()
                .flatMap(spec -> Arrays.stream(spec.split(" ")))
                .allMatch(word -> word.startsWith("@")
                        ? VersionRange.parse(word.substring(1)).contains(point.version())
                        : point.specs().contains(word));
    }

    @Test
    void eachListIsWhatItOwnsOfTheAlignedOne() {
        Random random = new Random(11);
        for (int round = 0; round < 300; round++) {
            List<List<Integer>> lists = Stream.generate(
                            () -> random.ints(random.nextInt(8), 0, 5).boxed().toList())
                    .limit(4)
                    .toList();
            List<Shared<Integer>> merged = Shared.align(lists);
            for (int i = 0; i < lists.size(); i++) {
                int owner = i;
                assertThat(merged.stream().filter(it -> it.owners().get(owner)).map(Shared::item))
                        .containsExactlyElementsOf(lists.get(i));
            }
        }
    }
}
