package dev.hpcmaven.bundles.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.hpcmaven.lockfile.spec.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What this machine's processor can run. */
public final class Processor {
    /** The features that each target adds to the one before it, as {@code /proc/cpuinfo} names them. */
    private static final Map<Target, String> FEATURES = Map.of(
            Target.X86_64_V2, "cx16 lahf_lm popcnt pni ssse3 sse4_1 sse4_2",
            Target.X86_64_V3, "avx avx2 bmi1 bmi2 f16c fma abm movbe xsave",
            Target.X86_64_V4, "avx512f avx512bw avx512cd avx512dq avx512vl",
            Target.NEOVERSE_N1, "atomics asimdrdm asimdhp asimddp lrcpc",
            Target.NEOVERSE_V1, "sve bf16 i8mm",
            Target.NEOVERSE_V2, "sve sve2 bf16 i8mm");

    private Processor() {}

    /** The features that code for {@code target} may use and this processor does not have. */
    public static List<String> lacking(Target target) throws IOException {
        return lacking(target, Files.readString(Path.of("/proc/cpuinfo"), ISO_8859_1));
    }

    static List<String> lacking(Target target, String cpuinfo) {
        Set<String> present = Set.copyOf(Arrays.asList(cpuinfo.split("\\s+")));
        return Arrays.stream(Target.values())
                .filter(level -> FEATURES.containsKey(level) && target.matches(level + ":"))
                .flatMap(level ->
                        Arrays.stream(requireNonNull(FEATURES.get(level)).split(" ")))
                .filter(feature -> !present.contains(feature))
                .toList();
    }
}
