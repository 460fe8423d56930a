package dev.hpcmaven.bundles.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Target;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessorTest {
    private static final String NEHALEM = "flags\t: fpu cx16 lahf_lm popcnt pni ssse3 sse4_1 sse4_2 xsave\n";

    @Test
    void aTargetNeedsTheFeaturesOfEveryLevelUpToIt() {
        assertThat(Processor.lacking(Target.X86_64, "")).isEmpty();
        assertThat(Processor.lacking(Target.X86_64_V2, NEHALEM)).isEmpty();
        assertThat(Processor.lacking(Target.X86_64_V4, NEHALEM))
                .contains("avx2", "avx512f")
                .doesNotContain("xsave", "sve");
    }

    @ParameterizedTest
    @CsvSource({"glibc 2.28, true", "glibc 2.36, true", "glibc 2.39, false", "glibc 2.4, true", "musl 1.2, false"})
    void programsRunOnTheirOwnLibcOrALaterOne(String builtAgainst, boolean runs) {
        assertThat(new Machine(Platform.X86_64, "glibc 2.36", Map.of()).runs(builtAgainst))
                .isEqualTo(runs);
    }
}
