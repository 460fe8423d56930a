package dev.hpcmaven.importers.easybuild;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.hpcmaven.importers.Tables;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the parameters of an easyconfig that do not come across. */
final class Parameters {
    private static final Map<String, String> LISTS = Tables.load(Parameters.class, "parameters");
    private static final Set<String> SETTLED = words("converted", "harmless");
    private static final Set<String> UNSUPPORTED = words("unsupported");
    private static final Set<String> OF_PROJECTS = words("projects");
    private static final Set<String> OF_EXTENSIONS = words("extensions");
    private static final Set<String> WHEN_BORROWING = words("borrowing", "harmless");
    private static final Set<String> CUSTOM = words("custom");

    /** How EasyBuild asks for local variables to be named. */
    private static final Pattern LOCAL = Pattern.compile("(local)?_.*|.");

    private Parameters() {}

    private static Set<String> words(String... lists) {
        return Stream.of(lists)
                .flatMap(list -> Stream.of(requireNonNull(LISTS.get(list)).split("\\s+")))
                .map(Parameters::letters)
                .collect(toSet());
    }

    private static String letters(String parameter) {
        return parameter.replace("_", "");
    }

    /** Whether EasyBuild has an easyblock for an extension of this name, which it then prefers. */
    static boolean hasCustomEasyblock(String extension) {
        return CUSTOM.contains(letters(extension));
    }

    /** @param language that of its project or projects, if it is about such */
    static void addLeftovers(Easyconfig config, Optional<Language> language) {
        Set<String> settled = config.isExtension() ? OF_EXTENSIONS : SETTLED;
        config.assigned().stream()
                .filter(name -> !settled.contains(letters(name)))
                .filter(name -> language.isEmpty() || !OF_PROJECTS.contains(letters(name)))
                .filter(name -> UNSUPPORTED.contains(letters(name)) ? config.isSet(name) : !isLocal(config, name))
                .forEach(name -> config.leftover(name, "the parameter " + name));
    }

    /** For one that is built as a catalogue says, where only its source is left to it. */
    static void addLeftoversOfBorrowing(Easyconfig config) {
        config.assigned().stream()
                .filter(name -> !WHEN_BORROWING.contains(letters(name)) && !isLocal(config, name))
                .forEach(name -> config.leftover(name, "the parameter " + name));
    }

    /** Older easyconfigs give their local variables any name. Those show by being used. */
    private static boolean isLocal(Easyconfig config, String name) {
        if (config.isExtension()) {
            return false;
        }
        return LOCAL.matcher(name).matches()
                || Pattern.compile("(?m)^[^#\\n]*\\b" + Pattern.quote(name) + "\\b(?!\\s*\\+?=[^=])")
                        .matcher(config.recipe().text())
                        .find();
    }
}
