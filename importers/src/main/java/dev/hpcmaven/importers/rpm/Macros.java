package dev.hpcmaven.importers.rpm;

import dev.hpcmaven.importers.RecipeException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** RPM's macro language. Shell and Lua are never run: they expand to {@link #NOT_RUN}. */
final class Macros {
    static final String NOT_RUN = "%{not-run}";

    /** What a macro with parameters expands to is an unknown macro of this name. */
    static final String PARAMETERS = "with-parameters";

    private static final int MAX_DEPTH = 64;
    private static final int MAX_WORK = 8 << 20;
    private static final Pattern BARE = Pattern.compile("[!?]*[A-Za-z_]\\w*");
    private static final Pattern CALL = Pattern.compile("(?s)([!?]*)(\\w+)(?:([:\\s])(.*))?");
    private static final Pattern DEFINITION = Pattern.compile("(?s)\\s*(\\w+)(\\([^)]*\\))?\\s*(.*)");
    private static final Set<String> DIRECTIVES = Set.of("define", "global", "undefine", "bcond_with", "bcond_without");

    private final Map<String, String> bodies = new HashMap<>();
    private final Set<String> fixed = new HashSet<>();
    private final Set<String> used = new HashSet<>();
    private int line;
    private long work;

    void define(String name, String body) {
        if (!fixed.contains(name)) {
            bodies.put(name, body);
        }
    }

    /** Defines a macro that the spec cannot change. */
    void fix(String name, String body) {
        bodies.put(name, body);
        fixed.add(name);
    }

    /** Whether this macro was expanded since the last time that this was asked. */
    boolean wasUsed(String name) {
        return used.remove(name);
    }

    /** The macro's expansion; empty if there is no such macro. */
    String value(String name) {
        return expand("%{?" + name + "}", line);
    }

    /** As in RPM, an unknown macro stays as it is written. */
    String expand(String text, int number) {
        line = number;
        return nested(text, 0);
    }

    private String nested(String text, int depth) {
        work += text.length() + 1;
        if (depth > MAX_DEPTH || work > MAX_WORK) {
            throw new RecipeException(
                    line,
                    depth > MAX_DEPTH
                            ? "macros are nested more than " + MAX_DEPTH + " deep. Does one call itself?"
                            : "its macros expand to more than " + (MAX_WORK >> 20) + " MiB.");
        }
        StringBuilder out = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            if (text.charAt(at) == '%' && at + 1 < text.length()) {
                at = macro(text, at, depth + 1, out);
            } else {
                out.append(text.charAt(at++));
            }
        }
        return out.toString();
    }

    /** Expands what starts with the {@code %} at {@code at}, and gives the index after it. */
    private int macro(String text, int at, int depth, StringBuilder out) {
        char next = text.charAt(at + 1);
        int close = next == '{' || next == '(' ? closing(text, at + 1) : -1;
        if (close > 0) {
            out.append(
                    next == '('
                            ? NOT_RUN
                            : call(text.substring(at + 2, close), depth).orElse(text.substring(at, close + 1)));
            return close + 1;
        }
        Matcher name = BARE.matcher(text).region(at + 1, text.length());
        if (!name.lookingAt()) {
            out.append('%');
            return at + (next == '%' ? 2 : 1);
        }
        if (DIRECTIVES.contains(name.group())) {
            directive(name.group(), text.substring(name.end()), depth);
            return text.length();
        }
        out.append(call(name.group(), depth).orElse("%" + name.group()));
        return name.end();
    }

    /** The index of the bracket that closes the one at {@code open}; negative if none does. */
    static int closing(String text, int open) {
        char opener = text.charAt(open);
        char closer = opener == '{' ? '}' : ')';
        int level = 0;
        for (int i = open; i < text.length(); i++) {
            level += text.charAt(i) == opener ? 1 : text.charAt(i) == closer ? -1 : 0;
            if (level == 0) {
                return i;
            }
        }
        return -1;
    }

    private Optional<String> call(String inside, int depth) {
        Matcher call = CALL.matcher(inside);
        if (!call.matches()) {
            return Optional.empty();
        }
        String name = call.group(2);
        String argument = call.group(4);
        used.add(name);
        if (call.group(1).contains("?")) {
            boolean holds = bodies.containsKey(name) != call.group(1).contains("!");
            return Optional.of(holds ? nested(argument != null ? argument : bodies.getOrDefault(name, ""), depth) : "");
        }
        if (argument == null) {
            return Optional.ofNullable(bodies.get(name)).map(body -> nested(body, depth));
        }
        String value = name.equals("lua") ? "" : nested(argument, depth).strip();
        return Optional.ofNullable(
                switch (name) {
                    case "lua" -> NOT_RUN;
                    case "expand" -> nested(value, depth);
                    case "with" -> bodies.containsKey("with_" + value) ? "1" : "0";
                    case "without" -> bodies.containsKey("with_" + value) ? "0" : "1";
                    case "defined" -> bodies.containsKey(value) ? "1" : "0";
                    case "undefined" -> bodies.containsKey(value) ? "0" : "1";
                    case "upper" -> value.toUpperCase(Locale.ROOT);
                    case "lower" -> value.toLowerCase(Locale.ROOT);
                    case "S" -> "%{SOURCE" + value + "}";
                    default -> null;
                });
    }

    private void directive(String kind, String rest, int depth) {
        Matcher definition = DEFINITION.matcher(rest);
        if (!definition.matches()) {
            throw new RecipeException(line, "expected a macro's name after %" + kind + ".");
        }
        String name = definition.group(1);
        String body = definition.group(3).strip().replace("\\\n", "\n");
        if (kind.equals("undefine") && !fixed.contains(name)) {
            bodies.remove(name);
        } else if (kind.equals("bcond_without")) {
            define("with_" + name, "1");
        } else if (definition.group(2) != null) {
            define(name, "%%{" + PARAMETERS + "}");
        } else if (kind.equals("define") || kind.equals("global")) {
            define(name, kind.equals("define") ? body : nested(body, depth).replace("%", "%%"));
        }
    }
}
