package dev.hpcmaven.importers.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a command line that needs no shell. */
public final class Words {
    private static final Pattern TOKEN = Pattern.compile("(?s)(?<lookup>\\{\\{[\\w.-]+}})|\\\\(?<escaped>.)"
            + "|\\$(?:\\{(?<braced>\\w+)}|(?<name>[A-Za-z_]\\w*))|.");

    private final Function<String, Optional<String>> variables;
    private final List<String> words = new ArrayList<>();
    private final StringBuilder word = new StringBuilder();
    private boolean begun;
    private char quote = ' ';

    private Words(Function<String, Optional<String>> variables) {
        this.variables = variables;
    }

    /** The words with their look-ups; none if the line has an operator, a pattern or a variable that is not given. */
    public static Optional<List<String>> of(String line, Function<String, Optional<String>> variables) {
        Words words = new Words(variables);
        Matcher token = TOKEN.matcher(line.strip());
        int at = 0;
        while (token.find(at)) {
            boolean literal = words.quote == '\'';
            at = literal ? token.start() + 1 : token.end();
            if (!(literal ? words.character(token.group().charAt(0)) : words.token(token))) {
                return Optional.empty();
            }
        }
        words.end();
        return words.quote == ' ' ? Optional.of(words.words) : Optional.empty();
    }

    private boolean token(Matcher token) {
        String name = token.group("braced") != null ? token.group("braced") : token.group("name");
        String escaped = token.group("escaped");
        if (name != null) {
            Optional<String> value = variables.apply(name);
            value.ifPresent(this::expand);
            return value.isPresent();
        } else if (escaped != null && !escaped.equals("\n")) {
            append(quote == ' ' || "$`\"\\".contains(escaped) ? escaped : token.group());
        } else if (escaped == null && token.group().length() > 1) {
            append(token.group());
        } else if (escaped == null) {
            return character(token.group().charAt(0));
        }
        return true;
    }

    private void expand(String value) {
        for (char c : value.toCharArray()) {
            if (c == ' ' && quote == ' ') {
                end();
            } else {
                append(String.valueOf(c));
            }
        }
    }

    private boolean character(char c) {
        String special = quote == ' ' ? "$`;&|<>()*?[{\n" + (begun ? "" : "#~") : quote == '"' ? "$`" : "";
        if (special.indexOf(c) >= 0) {
            return false;
        } else if ((c == '"' || c == '\'') && (quote == ' ' || quote == c)) {
            quote = quote == c ? ' ' : c;
            begun = true;
        } else if (quote == ' ' && (c == ' ' || c == '\t')) {
            end();
        } else {
            append(String.valueOf(c));
        }
        return true;
    }

    private void append(String text) {
        word.append(text);
        begun = true;
    }

    private void end() {
        if (begun) {
            words.add(word.toString());
        }
        word.setLength(0);
        begun = false;
    }
}
