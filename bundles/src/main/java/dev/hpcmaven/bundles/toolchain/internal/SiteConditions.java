package dev.hpcmaven.bundles.toolchain.internal;

import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Target;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the faults of an entry's {@code when}, which can test only a compiler, a target and the platform. */
public final class SiteConditions {
    private static final List<String> TARGETS =
            Arrays.stream(Target.values()).map(Target::toString).toList();

    private SiteConditions() {}

    /** A message if it names a platform or a target that no stack can have. */
    public static Optional<String> unknownMachine(Spec when) {
        if (!when.platform().isEmpty() && !when.platform().equals("linux")) {
            return Optional.of(
                    "\"when\" never holds with platform=" + when.platform()
                            + ". The platform is always linux; for a kind of processor, write target=x86_64: or target=aarch64:");
        }
        return Arrays.stream(when.target().split(",", -1))
                .filter(name -> !when.target().isEmpty() && !isTarget(name))
                .findFirst()
                .map(name -> "\"when\" has an " + Suggestions.unknown("CPU target", name, TARGETS));
    }

    /** A message if it has a part that is never looked at. */
    public static Optional<String> ignoredPart(Spec when) {
        Spec ignored = new Spec(
                when.name(),
                when.versions(),
                when.variants(),
                Optional.empty(),
                "",
                "",
                when.dependencies(),
                when.propagated(),
                List.of());
        return Optional.of(ignored.toString())
                .filter(text -> !text.isEmpty())
                .map(text -> "\"" + text + "\" in \"when\" does not limit the entry. "
                        + intended(when)
                                .map(meant -> "Did you mean " + meant + "?")
                                .orElse("Only %COMPILER and target=NAME do. Versions and variants go into \"spec\"."));
    }

    /** The condition that was meant, if it begins with the bare name of a target or of a compiler. */
    public static Optional<Spec> intended(Spec when) {
        if (when.name().isEmpty()) {
            return Optional.empty();
        }
        if (isTarget(when.name())) {
            return Optional.of(Spec.parse("target=" + when.name() + ":"));
        }
        return new Catalogue(Path.of(""), List.of(), Map.of())
                .find(when.name())
                .flatMap(Descriptor::compiler)
                .map(any -> Spec.parse("%" + Spec.of(when.name(), when.versions(), Settings.NONE)));
    }

    private static boolean isTarget(String name) {
        return Arrays.stream(Target.values()).anyMatch(target -> target.matches(name));
    }
}
