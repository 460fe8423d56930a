package dev.hpcmaven.bundles.toolchain;

import dev.hpcmaven.lockfile.descriptor.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks one of the machine's compilers which C library it compiles against. One outside {@code /usr} may bring its own. */
final class Sysroot {
    private static final Pattern MINOR = Pattern.compile("(?m)^#define __GLIBC_MINOR__ (\\d+)$");

    private Sysroot() {}

    static List<String> question(Map<String, Path> commands) {
        String cc = String.valueOf(commands.get(Language.C.command()));
        return List.of(cc, "-E", "-dM", "-include", "features.h", "-x", "c", "/dev/null");
    }

    /** In the form of {@link Machine#libc}; empty if the compiler has not said. */
    static String answer(String output) {
        Matcher minor = MINOR.matcher(output);
        return minor.find() ? "glibc 2." + minor.group(1) : "";
    }
}
