package dev.hpcmaven.bundles.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.internal.Microarchitecture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What this machine's processor can run. */
public final class Processor {
    /** The Arm makers that have targets, by their number in {@code /proc/cpuinfo}. */
    private static final Map<String, String> IMPLEMENTERS =
            Map.of("0x41", "ARM", "0x43", "Cavium", "0x46", "Fujitsu", "0x61", "Apple", "0xc0", "Ampere");

    private Processor() {}

    /** The best target for this processor, as archspec would choose it. */
    public static Target target(Platform platform) throws IOException {
        return target(platform, cpuinfo());
    }

    /** The features that code for {@code target} may use and this processor does not have. */
    public static List<String> lacking(Target target) throws IOException {
        return lacking(target, cpuinfo());
    }

    static Target target(Platform platform, String cpuinfo) {
        String vendor = IMPLEMENTERS.getOrDefault(field("CPU implementer", cpuinfo), field("vendor_id", cpuinfo));
        Set<String> present = features(cpuinfo);
        List<Microarchitecture> fitting = Arrays.stream(Target.values())
                .filter(it -> it.platform() == platform && !isUntestable(it))
                .map(Microarchitecture::of)
                .filter(it -> (it.isGeneric() || it.vendor().equals(vendor)) && present.containsAll(it.features()))
                .toList();
        Target level =
                best(fitting.stream().filter(Microarchitecture::isGeneric).toList(), platform.baseline());
        List<Microarchitecture> samePart = fitting.stream()
                .filter(it -> !it.part().isEmpty() && it.part().equals(field("CPU part", cpuinfo)))
                .toList();
        // A feature that the firmware has turned off must not lead to a much older processor.
        return best(
                (samePart.isEmpty() ? fitting : samePart)
                        .stream()
                                .filter(it -> it.target().ancestors().contains(level))
                                .toList(),
                level);
    }

    static List<String> lacking(Target target, String cpuinfo) {
        if (isUntestable(target)) {
            return target(target.platform(), cpuinfo).matches(target + ":") ? List.of() : List.of(target.toString());
        }
        Set<String> present = features(cpuinfo);
        return Microarchitecture.of(target).features().stream()
                .filter(feature -> !present.contains(feature))
                .sorted()
                .toList();
    }

    /** archspec lists no features for Arm's levels, such as {@code armv8.2a}. */
    private static boolean isUntestable(Target target) {
        return !target.ancestors().isEmpty()
                && Microarchitecture.of(target).features().isEmpty();
    }

    private static Target best(List<Microarchitecture> candidates, Target otherwise) {
        return candidates.stream()
                .map(Microarchitecture::target)
                .max(Microarchitecture.SPECIFIC)
                .orElse(otherwise);
    }

    private static Set<String> features(String cpuinfo) {
        Set<String> present =
                new HashSet<>(Arrays.asList(field("(?:flags|Features)", cpuinfo).split("\\s+")));
        if (present.contains("pni")) {
            present.add("sse3");
        }
        return present;
    }

    private static String field(String name, String cpuinfo) {
        return Pattern.compile("(?m)^" + name + "\\s*: *(.*)$")
                .matcher(cpuinfo)
                .results()
                .map(match -> match.group(1).strip())
                .findFirst()
                .orElse("");
    }

    private static String cpuinfo() throws IOException {
        return Files.readString(Path.of("/proc/cpuinfo"), ISO_8859_1);
    }
}
