package dev.hpcmaven.importers.python;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns tree-sitter's expressions into {@link Expr}s. */
final class ExprParser {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|U(000\\p{XDigit}{5})|([\\\\'\"abfnrtv\n]))");

    private ExprParser() {}

    static Expr parse(Syntax node) {
        int line = node.line();
        return switch (node.type()) {
            case "identifier" -> new Expr.Name(line, node.text());
            case "true", "false" -> new Expr.Constant(line, node.is("true"));
            case "none", "ellipsis" -> none(node);
            case "integer", "float" -> number(node);
            case "string" -> string(node);
            case "concatenated_string" -> joined(line, all(node));
            case "parenthesized_expression" -> first(node);
            case "list", "list_pattern" -> sequence(node, PyList.Kind.LIST);
            case "tuple", "tuple_pattern", "pattern_list", "expression_list" -> sequence(node, PyList.Kind.TUPLE);
            case "set" -> sequence(node, PyList.Kind.SET);
            case "dictionary" -> new Expr.Dictionary(line, all(node));
            case "pair" -> new Expr.Pair(line, parse(node.get("key")), parse(node.get("value")));
            case "list_splat", "dictionary_splat" -> new Expr.Spread(line, first(node), node.is("dictionary_splat"));
            case "keyword_argument" -> new Expr.Keyword(line, node.get("name").text(), parse(node.get("value")));
            case "attribute" ->
                new Expr.Attribute(
                        line, parse(node.get("object")), node.get("attribute").text());
            case "subscript" ->
                node.all("subscript").size() == 1
                        ? new Expr.Subscript(line, parse(node.get("value")), parse(node.get("subscript")))
                        : new Expr.Subscript(
                                line,
                                parse(node.get("value")),
                                new Expr.Sequence(
                                        line,
                                        PyList.Kind.TUPLE,
                                        node.all("subscript").stream()
                                                .map(ExprParser::parse)
                                                .toList()));
            case "slice" -> slice(node);
            case "call" -> call(node);
            case "binary_operator", "boolean_operator" ->
                new Expr.Binary(line, node.get("operator").type(), parse(node.get("left")), parse(node.get("right")));
            case "unary_operator" ->
                node.get("operator").is("~")
                        ? new Expr.Other(line, "the operator ~")
                        : new Expr.Binary(line, node.get("operator").type(), new Expr.Constant(line, 0L), first(node));
            case "not_operator" ->
                new Expr.Conditional(line, first(node), new Expr.Constant(line, false), new Expr.Constant(line, true));
            case "comparison_operator" -> comparison(node);
            case "conditional_expression" -> {
                List<Expr> parts = all(node);
                yield new Expr.Conditional(line, parts.get(1), parts.get(0), parts.get(2));
            }
            case "list_comprehension", "generator_expression", "dictionary_comprehension", "set_comprehension" ->
                comprehension(node);
            case "lambda" ->
                new Expr.Lambda(
                        line, "lambda", parameters(node), List.of(new Stmt.Return(line, parse(node.get("body")))));
            default -> new Expr.Other(line, node.type().replace('_', ' '));
        };
    }

    static Expr none(Syntax node) {
        return new Expr.Constant(node.line(), Py.NONE);
    }

    static Expr first(Syntax node) {
        return node.parts().isEmpty() ? none(node) : parse(node.parts().get(0));
    }

    static List<Expr> all(Syntax node) {
        List<Expr> all = new ArrayList<>();
        node.parts().forEach(part -> all.add(parse(part)));
        return all;
    }

    static Expr sequence(Syntax node, PyList.Kind kind) {
        return new Expr.Sequence(node.line(), kind, all(node));
    }

    static List<Expr.Parameter> parameters(Syntax function) {
        List<Expr.Parameter> parameters = new ArrayList<>();
        for (Syntax node : function.find("parameters").map(Syntax::parts).orElse(List.of())) {
            String name = node.text().split("[:=]", 2)[0].strip();
            String bare = name.replace("*", "");
            parameters.add(new Expr.Parameter(
                    bare,
                    name.length() - bare.length(),
                    node.find("value").map(ExprParser::parse).orElse(null)));
        }
        parameters.removeIf(it -> it.name().equals("/"));
        return parameters;
    }

    private static Expr number(Syntax node) {
        String text = node.text().replace("_", "").toLowerCase(Locale.ROOT);
        try {
            return new Expr.Constant(
                    node.line(),
                    node.is("float") ? (Object) Double.valueOf(text) : (Object) Long.decode(text.replace("0o", "0")));
        } catch (NumberFormatException e) {
            return new Expr.Other(node.line(), "the number " + text);
        }
    }

    private static Expr string(Syntax node) {
        if (node.children().isEmpty()) {
            return plainString(node.line(), node.text());
        }
        String prefix = node.children().get(0).text().toLowerCase(Locale.ROOT);
        List<Expr> parts = new ArrayList<>();
        for (Syntax part : node.children()) {
            if (part.is("string_content")) {
                parts.add(content(
                        part.line(), prefix, part.text().replace("{{", "{").replace("}}", "}")));
            } else if (part.is("interpolation")) {
                parts.add(field(part));
            } else if (part.is("string_end")) {
                // The grammar counts the backslashes that end a raw string as part of its closing quote.
                parts.add(new Expr.Constant(
                        part.line(), part.text().replace("'", "").replace("\"", "")));
            }
        }
        return joined(node.line(), parts);
    }

    private static Expr plainString(int line, String text) {
        String quote = text.substring(text.length() - 1);
        int opening = text.indexOf(quote);
        int quotes = text.startsWith(quote.repeat(3), opening) ? 3 : 1;
        return content(
                line,
                text.substring(0, opening).toLowerCase(Locale.ROOT),
                text.substring(opening + quotes, text.length() - quotes));
    }

    private static Expr content(int line, String prefix, String written) {
        String text = prefix.contains("r") ? written : unescape(written);
        return Py.isOpen(text) ? new Expr.Other(line, "a Unicode noncharacter") : new Expr.Constant(line, text);
    }

    private static Expr field(Syntax node) {
        String format =
                node.find("format_specifier").map(it -> it.text().substring(1)).orElse("");
        return node.children().stream().anyMatch(it -> it.is("="))
                ? new Expr.Other(node.line(), "an f-string field with =")
                : new Expr.Field(
                        node.line(),
                        parse(node.get("expression")),
                        node.find("type_conversion")
                                .map(it -> it.text().substring(1))
                                .orElse(""),
                        format);
    }

    private static Expr joined(int line, List<Expr> parts) {
        StringBuilder text = new StringBuilder();
        for (Expr part : parts) {
            if (!(part instanceof Expr.Constant constant)) {
                return new Expr.Joined(line, parts);
            }
            text.append(constant.value());
        }
        return new Expr.Constant(line, text.toString());
    }

    private static String unescape(String text) {
        return text.indexOf('\\') < 0
                ? text
                : ESCAPE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(escaped(match)));
    }

    private static String escaped(MatchResult match) {
        for (int group = 1; group <= 4; group++) {
            if (match.group(group) != null) {
                return Character.toString(Integer.parseInt(match.group(group), group == 1 ? 8 : 16));
            }
        }
        int known = "abfnrtv".indexOf(match.group(5));
        return known >= 0
                ? "\007\b\f\n\r\t\013".substring(known, known + 1)
                : match.group(5).replace("\n", "");
    }

    private static Expr slice(Syntax node) {
        Expr[] parts = {none(node), none(node), none(node)};
        int at = 0;
        for (Syntax child : node.children()) {
            if (child.named()) {
                parts[at] = parse(child);
            } else {
                at++;
            }
        }
        return new Expr.Slice(node.line(), parts[0], parts[1], parts[2]);
    }

    private static Expr call(Syntax node) {
        Syntax arguments = node.get("arguments");
        Expr function = parse(node.get("function"));
        List<Expr> given = arguments.is("argument_list") ? all(arguments) : List.of(parse(arguments));
        // The grammar reads [*f(x)] as a call of *f.
        return function instanceof Expr.Spread spread
                ? new Expr.Spread(node.line(), new Expr.Call(node.line(), spread.value(), given), spread.named())
                : new Expr.Call(node.line(), function, given);
    }

    private static Expr comparison(Syntax node) {
        List<Expr> operands = all(node);
        List<Syntax> operators = node.all("operators");
        Expr result = new Expr.Binary(node.line(), operators.get(0).type(), operands.get(0), operands.get(1));
        for (int i = 1; i < operands.size() - 1; i++) {
            result = new Expr.Binary(
                    node.line(),
                    "and",
                    result,
                    new Expr.Binary(node.line(), operators.get(i).type(), operands.get(i), operands.get(i + 1)));
        }
        return result;
    }

    private static Expr comprehension(Syntax node) {
        List<Expr.Clause> clauses = node.parts().stream()
                .skip(1)
                .map(it -> it.is("if_clause")
                        ? new Expr.Clause(null, first(it))
                        : new Expr.Clause(parse(it.get("left")), parse(it.get("right"))))
                .toList();
        return new Expr.Comprehension(
                node.line(), node.is("set_comprehension") ? PyList.Kind.SET : PyList.Kind.LIST, first(node), clauses);
    }
}
