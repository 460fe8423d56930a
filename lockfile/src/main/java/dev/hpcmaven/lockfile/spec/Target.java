package dev.hpcmaven.lockfile.spec;

import static java.util.stream.Collectors.toMap;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.spec.internal.Microarchitecture;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A processor or CPU level to compile for, by archspec's name for it. Each runs the code of its ancestors. The constants
 * are written by {@code lockfile/update-targets}.
 */
public enum Target {
    X86_64("x86_64", ""),
    X86_64_V2("x86_64_v2", "x86_64"),
    X86_64_V3("x86_64_v3", "x86_64_v2"),
    X86_64_V4("x86_64_v4", "x86_64_v3"),
    AARCH64("aarch64", ""),
    NEOVERSE_N1("neoverse_n1", "cortex_a72 armv8.2a"),
    NEOVERSE_V1("neoverse_v1", "neoverse_n1 armv8.4a"),
    NEOVERSE_V2("neoverse_v2", "neoverse_n1 armv9.0a"),
    NOCONA("nocona", "x86_64"),
    CORE2("core2", "nocona"),
    NEHALEM("nehalem", "core2 x86_64_v2"),
    WESTMERE("westmere", "nehalem"),
    SANDYBRIDGE("sandybridge", "westmere"),
    IVYBRIDGE("ivybridge", "sandybridge"),
    HASWELL("haswell", "ivybridge x86_64_v3"),
    BROADWELL("broadwell", "haswell"),
    SKYLAKE("skylake", "broadwell"),
    MIC_KNL("mic_knl", "broadwell"),
    SKYLAKE_AVX512("skylake_avx512", "skylake x86_64_v4"),
    CANNONLAKE("cannonlake", "skylake"),
    CASCADELAKE("cascadelake", "skylake_avx512"),
    ICELAKE("icelake", "cascadelake cannonlake"),
    SAPPHIRERAPIDS("sapphirerapids", "icelake"),
    K10("k10", "x86_64"),
    BULLDOZER("bulldozer", "x86_64_v2"),
    PILEDRIVER("piledriver", "bulldozer"),
    STEAMROLLER("steamroller", "piledriver"),
    EXCAVATOR("excavator", "steamroller x86_64_v3"),
    ZEN("zen", "x86_64_v3"),
    ZEN2("zen2", "zen"),
    ZEN3("zen3", "zen2"),
    ZEN4("zen4", "zen3 x86_64_v4"),
    ZEN5("zen5", "zen4"),
    ARMV8_1A("armv8.1a", "aarch64"),
    ARMV8_2A("armv8.2a", "armv8.1a"),
    ARMV8_3A("armv8.3a", "armv8.2a"),
    ARMV8_4A("armv8.4a", "armv8.3a"),
    ARMV8_5A("armv8.5a", "armv8.4a"),
    ARMV8_6A("armv8.6a", "armv8.5a"),
    ARMV9_0A("armv9.0a", "armv8.5a"),
    THUNDERX2("thunderx2", "armv8.1a"),
    A64FX("a64fx", "armv8.2a"),
    CORTEX_A72("cortex_a72", "aarch64"),
    NEOVERSE_N2("neoverse_n2", "neoverse_n1 armv9.0a"),
    AMPERE1("ampere1", "neoverse_n1 armv8.6a"),
    AMPERE1A("ampere1a", "neoverse_n1 armv8.6a"),
    M1("m1", "armv8.4a"),
    M2("m2", "m1 armv8.5a"),
    M3("m3", "m2 armv8.6a"),
    M4("m4", "m3 armv8.6a");

    private static final Map<String, Target> BY_NAME =
            Arrays.stream(values()).collect(toMap(Target::toString, target -> target));
    private static final Map<Target, List<Target>> ANCESTORS = new EnumMap<>(Target.class);

    static {
        Arrays.stream(values()).forEach(Target::ancestors);
    }

    private final String text;
    private final String parents;

    Target(String text, String parents) {
        this.text = text;
        this.parents = parents;
    }

    public static Target parse(String text) {
        Target target = BY_NAME.get(text.replace('-', '_'));
        if (target == null) {
            throw new StackException(Suggestions.unknown("CPU target", text, BY_NAME.keySet()));
        }
        return target;
    }

    /** The targets whose code this one runs too, its parents first. */
    public List<Target> ancestors() {
        List<Target> known = ANCESTORS.get(this);
        if (known == null) {
            List<Target> nearest = parents.isEmpty()
                    ? List.of()
                    : Arrays.stream(parents.split(" ")).map(Target::parse).toList();
            known = Stream.concat(nearest.stream(), nearest.stream().flatMap(it -> it.ancestors().stream()))
                    .distinct()
                    .toList();
            ANCESTORS.put(this, known);
        }
        return known;
    }

    /** The option that selects this target in the newest GCC. */
    public String flag() {
        return Microarchitecture.of(this).newestOptions("gcc").get(0);
    }

    public Platform platform() {
        return this == X86_64 || ancestors().contains(X86_64) ? Platform.X86_64 : Platform.AARCH64;
    }

    /** Whether this meets the value of {@code target=}: a name, or {@code name:} for that and all that follow it. */
    public boolean matches(String request) {
        boolean orLater = request.endsWith(":");
        Target named = BY_NAME.get((orLater ? request.substring(0, request.length() - 1) : request).replace('-', '_'));
        return named == this || (orLater && named != null && ancestors().contains(named));
    }

    @Override
    public String toString() {
        return text;
    }
}
