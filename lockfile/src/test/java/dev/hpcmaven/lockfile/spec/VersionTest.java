package dev.hpcmaven.lockfile.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionTest {
    private static final List<Version> ASCENDING = Stream.of(
                    "foo 1 1.2alpha1 1.2beta 1.2rc1 1.2rc10 1.2 1.2a 1.2b1 1.2.0 1.2.9 1.3rc1 1.10 2022-rc.2 2022-RC3 2022 99999999999999999999 stable trunk head master main develop"
                            .split(" "))
            .map(Version::parse)
            .toList();

    @Test
    void followsSpacksOrder() {
        for (int i = 0; i < ASCENDING.size(); i++) {
            for (Version later : ASCENDING.subList(i + 1, ASCENDING.size())) {
                assertThat(ASCENDING.get(i)).isLessThan(later);
                assertThat(later).isGreaterThan(ASCENDING.get(i));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"1-2, 1.2", "1_2, 1.2", "1.02, 1.2", "1.2-rc.1, 1.2rc1", "1.2RC1, 1.2rc1"})
    void ignoresSeparatorsAndLeadingZerosButKeepsTheSpelling(String one, String other) {
        assertThat(Version.parse(one))
                .isEqualTo(Version.parse(other))
                .hasSameHashCodeAs(Version.parse(other))
                .hasToString(one);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.2       | 1.2 1.2.9 1.2a | 1.20 1.3 1 1.2rc1
            =1.2      | 1.2 1-02       | 1.2.0 1.2a
            :1.2      | 1 1.2rc1 1.2.9 | 1.3rc1 1.3 master
            1.2.0:    | 1.2.0 develop  | 1.2
            1.2:      | 1.2 1.3rc1     | 1.2rc1
            1.2.3:1.2 | 1.2.3 1.2.9    | 1.2.2 1.3
            1.2rc1    | 1.2rc1         | 1.2 1.2rc2
            :1,3:4,=6 | 1.9 4.5 6      | 2 5 6.1
            """)
    void rangesHoldWhatSpacksDo(String text, String inside, String outside) {
        VersionRange range = VersionRange.parse(text);
        assertThat(Stream.of(inside.split(" ")).map(Version::parse)).allMatch(range::contains);
        assertThat(Stream.of(outside.split(" ")).map(Version::parse)).noneMatch(range::contains);
        assertThat(range).hasToString(text);
    }

    @ParameterizedTest
    @CsvSource({
        "12:, 12, TRUE",
        "12, 12.2, TRUE",
        "12.2:, 12, UNKNOWN",
        ":12.2, 12, UNKNOWN",
        "=12, 12, UNKNOWN",
        "13:, 12, FALSE",
        "12, :, UNKNOWN"
    })
    void saysWhatARangeTellsOfAnother(String wanted, String known, Truth truth) {
        assertThat(VersionRange.parse(wanted).holdsFor(VersionRange.parse(known)))
                .isEqualTo(truth);
    }

    @Test
    void isNeverCertainOfWhatSomeVersionContradicts() {
        List<VersionRange> ranges = ASCENDING.stream()
                .flatMap(it -> Stream.of("" + it, "=" + it, ":" + it, it + ":"))
                .map(VersionRange::parse)
                .toList();
        for (VersionRange known : ranges) {
            for (Version version : ASCENDING.stream().filter(known::contains).toList()) {
                assertThat(ranges)
                        .as("%s in %s", version, known)
                        .noneMatch(wanted -> wanted.holdsFor(known) == Truth.of(!wanted.contains(version)));
            }
        }
    }

    @Test
    void refusesWhatIsNoVersionOrRange() {
        assertThatThrownBy(() -> VersionRange.parse("2:1"))
                .hasMessage("the range 2:1 is empty: write the lower version first.");
        for (String text : List.of("1,", "1:2:3", "1.é", "1".repeat(101))) {
            assertThatThrownBy(() -> VersionRange.parse(text)).hasMessageContaining("is not a version");
        }
    }
}
