package dev.hpcmaven.importers.shell;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.hpcmaven.importers.draft.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text for Bash that holds a descriptor's look-ups, in the places where the recipe's tool would have pasted their values.
 * <code>{{$NAME}}</code> stands for a variable that is filled in even between apostrophes.
 */
public final class Script {
    static final Pattern LOOKUP = Pattern.compile("\\{\\{([$\\w.-]+)}}");

    private static final Pattern READ = Pattern.compile("\\$\\{?([A-Za-z_]\\w*+)(:?[-+=])?");
    private static final Pattern ASSIGNED =
            Pattern.compile("(?<![\\w$-])(\\w++)\\+?=|\\b(?:for|read(?: -\\w+)*) +(\\w+)");
    private static final Pattern BLOCK = Pattern.compile("(?:^|(?<=[\n;&|(){]|then|do|else))[ \t]*+"
            + "(?:(if|for|while|until|case)|(fi|done|esac))(?![\\w=.-])|([({])|([)}])|\n");
    private static final Pattern BASH = Pattern.compile(
            "\\[\\[|==|&>|\\|&|<<<|[<>=]\\(|\\+=|\\(\\(|\\[\\^|(?<!\\$)\\{[^\\s{}]*(,|\\.\\.)|\\$(?![\\w({@*#?$!])"
                    + "|\\b(source|pushd|popd|function|declare|shopt|let|pipefail)\\b");
    private static final Pattern BASH_IN_QUOTES =
            Pattern.compile("\\$\\{\\w+([/^,\\[]|:[\\d ])|\\$(_|RANDOM|BASH\\w*)\\b|\\becho +-\\w*e|\\becho\\b.*\\\\.");

    private final String text;
    private final Quoting.Context[] contexts;

    public Script(String text) {
        this.text = text;
        this.contexts = Quoting.of(text);
    }

    /** The text with a {@code _} for each character that is quoted, a comment or a look-up. */
    public String syntax() {
        StringBuilder out = new StringBuilder(text);
        for (int i = 0; i < contexts.length; i++) {
            if (contexts[i] != Quoting.Context.PLAIN) {
                out.setCharAt(i, '_');
            }
        }
        LOOKUP.matcher(text)
                .results()
                .forEach(it ->
                        out.replace(it.start(), it.end(), "_".repeat(it.group().length())));
        return out.toString();
    }

    /** Its commands, comments and empty lines. A loop, function or here-document is one, with its line breaks. */
    public List<String> statements() {
        String syntax = syntax();
        List<String> statements = new ArrayList<>();
        int start = 0;
        int blocks = 0;
        int brackets = 0;
        for (Matcher token = BLOCK.matcher(syntax); token.find(); ) {
            blocks += token.group(1) != null ? 1 : token.group(2) != null ? -1 : 0;
            // A pattern of a case command closes a bracket that it did not open.
            if (blocks <= 0) {
                brackets = Math.max(0, brackets + (token.group(3) != null ? 1 : token.group(4) != null ? -1 : 0));
            }
            if (token.group().equals("\n")
                    && blocks <= 0
                    && brackets == 0
                    && !continues(syntax.substring(start, token.start()).stripTrailing())) {
                statements.add(text.substring(start, token.start()));
                start = token.end();
            }
        }
        statements.add(text.substring(start));
        return statements;
    }

    private static boolean continues(String syntax) {
        return syntax.endsWith("&&") || syntax.endsWith("|") || syntax.endsWith("()");
    }

    /** The variables that the shell expands, except where the text allows for their absence. */
    public Set<String> reads() {
        Set<Quoting.Context> expanding =
                EnumSet.of(Quoting.Context.PLAIN, Quoting.Context.DOUBLE, Quoting.Context.DOCUMENT);
        return READ.matcher(text)
                .results()
                .filter(it -> expanding.contains(contexts[it.start()]))
                .filter(it -> it.group(2) == null || !it.group().startsWith("${"))
                .map(it -> it.group(1))
                .collect(toCollection(TreeSet::new));
    }

    public Set<String> assigns() {
        return ASSIGNED.matcher(syntax())
                .results()
                .map(it -> it.group(it.group(1) != null ? 1 : 2))
                .collect(toSet());
    }

    /** False if a look-up stands where the shell expands nothing at all. */
    public boolean isFillable() {
        return LOOKUP.matcher(text)
                .results()
                .noneMatch(it -> contexts[it.start()] == Quoting.Context.LITERAL_DOCUMENT
                        && !it.group(1).equals("braces"));
    }

    /**
     * A step in which the look-ups are variables. It names Bash only if it needs more than a POSIX shell.
     *
     * @param stopAtError whether any command that fails ends it, and not only the last
     */
    public Value.Table step(Map<String, Value> variables, boolean stopAtError) {
        Map<String, Value> env = new TreeMap<>(variables);
        String filled = LOOKUP.matcher(text).replaceAll(it -> Matcher.quoteReplacement(reference(it, env)));
        String syntax = syntax();
        boolean posix = !BASH.matcher(syntax).find()
                && !BASH_IN_QUOTES.matcher(text).find()
                && (stopAtError || !(syntax.contains(";") || syntax.strip().contains("\n")));
        Value.Table step = posix
                ? Value.table("shell", filled)
                : Value.Table.EMPTY.with(
                        "run", Value.of(List.of("bash", stopAtError ? "-ec" : "-c", Value.literal(filled))));
        return env.isEmpty() ? step : step.with("env", new Value.Table(env));
    }

    private String reference(MatchResult lookup, Map<String, Value> env) {
        String name = lookup.group(1);
        if (name.equals("braces")) {
            return "{{";
        }
        String variable = name.equals("prefix") ? "PREFIX" : name.substring(1);
        if (!name.equals("prefix") && !name.startsWith("$")) {
            // A makefile could take a plain name, such as VERSION, for one of its own settings.
            variable = "HPC_"
                    + name.replaceFirst("^dep\\.", "").replaceAll("\\W", "_").toUpperCase(Locale.ROOT);
            env.put(variable, Value.of(lookup.group()));
        }
        return switch (contexts[lookup.start()]) {
            case PLAIN -> "\"$" + variable + "\"";
            case SINGLE -> "'\"$" + variable + "\"'";
            default -> "${" + variable + "}";
        };
    }
}
