package dev.hpcmaven.importers.rpm;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The test of an {@code %if}, after its macros are expanded. */
final class Expression {
    private static final int MAX_TOKENS = 500;
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|\\w+|[=!<>]=|&&|\\|\\||\\S");

    private final Deque<String> tokens;
    private boolean understood = true;

    private Expression(List<String> tokens) {
        this.tokens = new ArrayDeque<>(tokens);
    }

    /** Empty for anything but comparisons of numbers and strings, joined by logical operators. */
    static Optional<Boolean> test(String text) {
        List<String> tokens =
                TOKEN.matcher(text).results().map(MatchResult::group).toList();
        if (tokens.size() > MAX_TOKENS || text.contains(Macros.NOT_RUN)) {
            return Optional.empty();
        }
        Expression expression = new Expression(tokens);
        boolean holds = holds(expression.either());
        return expression.understood && expression.tokens.isEmpty() ? Optional.of(holds) : Optional.empty();
    }

    private String either() {
        String value = both();
        while (accept("||")) {
            String right = both();
            value = holds(value) ? value : right;
        }
        return value;
    }

    private String both() {
        String value = comparison();
        while (accept("&&")) {
            String right = comparison();
            value = holds(value) ? right : value;
        }
        return value;
    }

    private String comparison() {
        String left = operand();
        if (tokens.isEmpty() || !tokens.getFirst().matches("[=!<>]=|[<>]")) {
            return left;
        }
        String operator = tokens.remove();
        String right = operand();
        int order = left.matches("\\d+") && right.matches("\\d+")
                ? new BigInteger(left).compareTo(new BigInteger(right))
                : left.replace("\"", "").compareTo(right.replace("\"", ""));
        boolean holds = operator.equals("!=")
                ? order != 0
                : operator.equals("==") ? order == 0 : operator.contains(order == 0 ? "=" : order < 0 ? "<" : ">");
        return holds ? "1" : "0";
    }

    private String operand() {
        if (accept("!")) {
            return holds(operand()) ? "0" : "1";
        }
        if (accept("(")) {
            String value = either();
            understood &= accept(")");
            return value;
        }
        String token = tokens.isEmpty() ? "" : tokens.remove();
        understood &= token.matches("\\w+|\".*\"");
        return token;
    }

    private boolean accept(String token) {
        return token.equals(tokens.peek()) && tokens.poll() != null;
    }

    private static boolean holds(String value) {
        return !value.matches("0+|\"\"");
    }
}
