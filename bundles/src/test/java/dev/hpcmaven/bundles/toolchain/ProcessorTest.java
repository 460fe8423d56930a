package dev.hpcmaven.bundles.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.internal.Microarchitecture;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessorTest {
    private static final String NEHALEM =
            "flags\t: fpu mmx sse sse2 cx16 lahf_lm popcnt pni ssse3 sse4_1 sse4_2 xsave\n";

    @Test
    void aTargetNeedsTheFeaturesOfEveryLevelUpToIt() {
        assertThat(Processor.lacking(Target.X86_64, "")).isEmpty();
        assertThat(Processor.lacking(Target.X86_64_V2, NEHALEM)).isEmpty();
        assertThat(Processor.lacking(Target.X86_64_V4, NEHALEM))
                .contains("avx2", "avx512f")
                .doesNotContain("xsave", "sve");
    }

    @ParameterizedTest
    @CsvSource({
        "zen3, vendor_id: AuthenticAMD, '', zen3",
        "zen3, vendor_id: GenuineIntel, '', x86_64_v3",
        "zen4, vendor_id: AuthenticAMD, avx512_bf16, x86_64_v4",
        "sapphirerapids, vendor_id: GenuineIntel, '', sapphirerapids",
        "neoverse_v2, CPU implementer: 0x41|CPU part: 0xd4f, '', neoverse_v2",
        "neoverse_v2, CPU implementer: 0x41|CPU part: 0xd49, '', neoverse_n2",
        "a64fx, CPU implementer: 0x46|CPU part: 0x001, '', a64fx",
        "a64fx, CPU implementer: 0x99, '', aarch64"
    })
    void aProcessorIsNamedByItsMakerAndItsFeatures(String like, String maker, String without, String expected) {
        Target model = Target.parse(like);
        Set<String> features = new TreeSet<>(Microarchitecture.of(model).features());
        model.ancestors().forEach(it -> features.addAll(Microarchitecture.of(it).features()));
        features.remove(without);
        String cpuinfo = maker.replace('|', '\n') + "\nflags\t: " + String.join(" ", features) + "\n";

        assertThat(Processor.target(model.platform(), cpuinfo)).hasToString(expected);
        assertThat(Processor.lacking(Target.ARMV9_0A, cpuinfo).isEmpty()).isEqualTo(like.equals("neoverse_v2"));
    }

    @ParameterizedTest
    @CsvSource({"glibc 2.28, true", "glibc 2.36, true", "glibc 2.39, false", "glibc 2.4, true", "musl 1.2, false"})
    void programsRunOnTheirOwnLibcOrALaterOne(String builtAgainst, boolean runs) {
        assertThat(new Machine(Platform.X86_64, "glibc 2.36", Map.of()).runs(builtAgainst))
                .isEqualTo(runs);
    }
}
