package dev.hpcmaven.lockfile.spec;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A CPU level to compile for, by Spack's name for it. Each runs the code of its ancestors. */
public enum Target {
    X86_64(null, "-march=x86-64"),
    X86_64_V2(X86_64, "-march=x86-64-v2"),
    X86_64_V3(X86_64_V2, "-march=x86-64-v3"),
    X86_64_V4(X86_64_V3, "-march=x86-64-v4"),
    AARCH64(null, "-march=armv8-a"),
    NEOVERSE_N1(AARCH64, "-mcpu=neoverse-n1"),
    NEOVERSE_V1(NEOVERSE_N1, "-mcpu=neoverse-v1"),
    NEOVERSE_V2(NEOVERSE_N1, "-mcpu=neoverse-v2");

    private final @Nullable Target parent;
    private final String flag;

    Target(@Nullable Target parent, String flag) {
        this.parent = parent;
        this.flag = flag;
    }

    public static Target parse(String text) {
        List<String> names = Arrays.stream(values()).map(Target::toString).toList();
        int index = names.indexOf(text.replace('-', '_'));
        if (index < 0) {
            throw new StackException(Suggestions.unknown("CPU target", text, names));
        }
        return values()[index];
    }

    /** The option that selects this target in GCC and Clang. */
    public String flag() {
        return flag;
    }

    public Platform platform() {
        return parent == null ? Platform.parse(toString()) : parent.platform();
    }

    /** Whether this meets the value of {@code target=}: a name, or {@code name:} for that and all that follow it. */
    public boolean matches(String request) {
        boolean orLater = request.endsWith(":");
        String name = orLater ? request.substring(0, request.length() - 1) : request;
        return toString().equals(name.replace('-', '_')) || (orLater && parent != null && parent.matches(request));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
