package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import java.util.Arrays;

/** A language that a package is compiled from. */
public enum Language {
    C("c", "cc", "CC"),
    CXX("c++", "cxx", "CXX"),
    FORTRAN("fortran", "fc", "FC");

    private final String text;
    private final String command;
    private final String variable;

    Language(String text, String command, String variable) {
        this.text = text;
        this.command = command;
        this.variable = variable;
    }

    static Language parse(String text) {
        return Arrays.stream(values())
                .filter(language -> language.text.equals(text))
                .findFirst()
                .orElseThrow(() -> new StackException(Suggestions.unknown(
                        "language",
                        text,
                        Arrays.stream(values()).map(Language::toString).toList())));
    }

    /** The key under which a compiler lists its command for this language. */
    public String command() {
        return command;
    }

    /** The environment variable from which build systems take that command. */
    public String variable() {
        return variable;
    }

    @Override
    public String toString() {
        return text;
    }
}
