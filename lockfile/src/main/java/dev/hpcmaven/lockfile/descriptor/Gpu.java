package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.spec.Condition;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A GPU back end that a descriptor can opt into with {@code gpu}, so that all packages spell it the same way. */
public enum Gpu {
    CUDA("cuda_arch", "80", "[0-9]{2,3}[af]?", "cuda"),
    ROCM("amdgpu_target", "gfx90a", "gfx[0-9a-f]{3,4}(:[a-z]+[+-])*", "hip");

    private final String architectures;
    private final String usual;
    private final Pattern syntax;
    private final String toolkit;

    Gpu(String architectures, String usual, String syntax, String toolkit) {
        this.architectures = architectures;
        this.usual = usual;
        this.syntax = Pattern.compile(syntax);
        this.toolkit = toolkit;
    }

    /** The architectures that a package with these variants is built for; none if this back end is off. */
    public SortedSet<String> architectures(Settings variants) {
        return variants.values().getOrDefault(architectures, new TreeSet<>());
    }

    /** Why {@code value} cannot be one of the variant {@code name}, if that lists architectures and it is none. */
    static Optional<String> objection(String name, String value) {
        return Arrays.stream(values())
                .filter(gpu -> gpu.architectures.equals(name)
                        && !gpu.syntax.matcher(value).matches())
                .map(gpu -> name + " takes values such as " + gpu.usual + ", found \"" + value + "\".")
                .findFirst();
    }

    List<Variant> variants() {
        return List.of(
                new Variant(
                        toString(),
                        Variant.Type.SWITCH,
                        new TreeSet<>(Set.of("false")),
                        List.of("true", "false"),
                        Condition.ALWAYS),
                new Variant(architectures, Variant.Type.MULTI, new TreeSet<>(Set.of(usual)), List.of(), enabled()));
    }

    Conditional<Dependency> dependency(Location at) {
        Set<Dependency.Type> types = EnumSet.of(Dependency.Type.BUILD, Dependency.Type.LINK);
        return new Conditional<>(new Dependency(toolkit, Template.literal(toolkit, at), types), enabled(), at);
    }

    private Condition enabled() {
        return Condition.ALWAYS.and(Spec.parse("+" + this));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
