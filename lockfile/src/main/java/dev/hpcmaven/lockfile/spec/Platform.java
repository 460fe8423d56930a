package dev.hpcmaven.lockfile.spec;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import java.util.Arrays;
import java.util.Locale;

/** An operating system and processor architecture that a stack is locked for. */
public enum Platform {
    X86_64,
    AARCH64;

    /** Takes {@code linux-x86_64} or just {@code x86_64}. */
    public static Platform parse(String text) {
        return Arrays.stream(values())
                .filter(platform -> platform.toString().equals(text)
                        || platform.architecture().equals(text))
                .findFirst()
                .orElseThrow(() -> new StackException(Suggestions.unknown(
                        "platform",
                        text,
                        Arrays.stream(values()).map(Platform::toString).toList())));
    }

    public String architecture() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The target that every processor of this architecture runs. */
    public Target baseline() {
        return Target.parse(architecture());
    }

    @Override
    public String toString() {
        return "linux-" + architecture();
    }
}
