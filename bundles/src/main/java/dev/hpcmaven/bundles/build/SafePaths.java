package dev.hpcmaven.bundles.build;

import dev.hpcmaven.lockfile.StackException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses a root that makefiles, scripts and pkg-config files would split or read as a command. */
public final class SafePaths {
    private static final Pattern UNSAFE = Pattern.compile("[^\\w./+@\\x{80}-\\x{10FFFF}-]");

    private SafePaths() {}

    /** {@code property} is the one with which the user can choose another folder. */
    public static void check(Path folder, String property) {
        Matcher unsafe = UNSAFE.matcher(folder.toString());
        if (unsafe.find()) {
            throw new StackException("The folder \"" + folder + "\" has "
                    + (unsafe.group().isBlank() ? "a space" : "the character " + unsafe.group()) + " in its path."
                    + " Packages write this path into makefiles, scripts and pkg-config files without quoting it."
                    + " Choose a path of letters, digits and . _ - + @ with -D" + property + "=DIR.");
        }
    }
}
