package dev.hpcmaven.importers.easybuild;

import dev.hpcmaven.importers.PackageNames;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.Set;
import java.util.SortedSet;

/**
 * A dependency, apart from its version.
 *
 * @param suffix the value of its variant {@code suffix}; empty for the usual build
 */
record Need(String name, String suffix, boolean onlyToBuild) {
    /** Programs whose versions EasyBuild pins by habit, and against which nothing is linked. */
    private static final Set<String> TOOLS = Set.of(("ant bison byacc cpio doxygen flex gawk git gperf graphviz groff"
                    + " help2man intltool itstool m4 makedepend makeinfo maven nasm patchelf re2c scons swig texinfo"
                    + " unzip wget xxd yasm zip gettext")
            .split(" "));

    /** Whether the machine supplies it. */
    boolean isExternal() {
        return Catalogue.shippedNames().contains(name);
    }

    boolean isTool() {
        return isExternal() || (onlyToBuild && TOOLS.contains(name));
    }

    /** Its entry of {@code depends}, for any version from the lowest to the highest of these. */
    Value entry(SortedSet<Version> pins) {
        String range = pins.isEmpty() ? "" : "@" + pins.first() + (pins.size() > 1 ? ":" + pins.last() : "");
        String spec = name + range + (suffix.isEmpty() ? "" : " suffix=" + suffix);
        return onlyToBuild ? Value.table("spec", spec).with("type", "build") : Value.of(spec);
    }

    /** A {@code versionsuffix} without the versions of dependencies, as in {@code cuda} for {@code -CUDA-12.4.0}. */
    static String suffix(String text) {
        return PackageNames.of("-" + text.replaceAll("-(CUDA|Python|Java|R|Perl|ROCm)-\\d[\\d.]*", "-$1"));
    }

    /** A version with only the characters that a descriptor allows. */
    static Version version(String text) {
        return Version.parse(text.replaceAll("[^\\w.-]", "-").replaceFirst("^[_.-]+", ""));
    }
}
