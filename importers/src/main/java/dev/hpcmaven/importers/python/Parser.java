package dev.hpcmaven.importers.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.python.internal.Replacement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Turns Python text into statements. Safe for several threads. */
public final class Parser {
    /** What does something as a statement of its own. Any other expression there is text from around the recipe. */
    private static final Set<String> EFFECTIVE = Set.of(
            "call",
            "assignment",
            "augmented_assignment",
            "string",
            "concatenated_string",
            "list_comprehension",
            "ellipsis");

    /** No program can have a variable with this name. */
    private static final Expr YIELDED = new Expr.Name(0, "yield");

    private Parser() {}

    /** Throws a {@link RecipeException} for a syntax error, page text, lost indentation or too deep a nesting. */
    public static List<Stmt> parse(String text) {
        return module(Syntax.parse(text, true));
    }

    /** For code that a recipe only calls. It has no line numbers, so a problem in it is placed at the recipe's call. */
    public static List<Stmt> parseLibrary(String text) {
        return module(Syntax.parse(text, false));
    }

    /**
     * Either of those, with replacements where the code has their digests.
     *
     * @param found is told the digest of the code that each replacement names; empty if a function lacks its statement
     */
    public static List<Stmt> parse(
            String text, boolean numbered, List<Replacement> replacements, BiConsumer<Replacement, String> found) {
        return module(Splicer.splice(Syntax.parse(text, numbered), replacements, found));
    }

    private static List<Stmt> module(Syntax module) {
        List<Stmt> statements = statements(module);
        for (Syntax statement : module.parts()) {
            boolean stray = statement.is("expression_statement")
                    && statement.parts().stream().noneMatch(Parser::effective);
            if (stray || statement.is("print_statement")) {
                throw statement.text().matches("\\d+")
                        ? new RecipeException(
                                statement.line(),
                                "a column of line numbers. Save the raw file instead of copying it from the page.")
                        : PastedText.pageText(statement.line(), statement.text());
            }
        }
        return statements;
    }

    private static boolean effective(Syntax node) {
        return EFFECTIVE.contains(node.type())
                && !(node.is("assignment") && node.find("right").isEmpty());
    }

    private static List<Stmt> statements(Syntax block) {
        List<Stmt> statements = new ArrayList<>();
        List<Syntax> parts = block.parts();
        for (Syntax node : parts) {
            boolean startsLine =
                    new String(node.source(), node.start() - node.column(), node.column(), UTF_8).isBlank();
            if (startsLine && node.column() != parts.get(0).column()) {
                throw PastedText.unevenIndentation(node.line());
            }
            statements.addAll(statement(node));
        }
        return statements;
    }

    private static List<Stmt> block(Syntax owner, String field) {
        Syntax block = owner.find(field).orElseThrow(() -> PastedText.lostIndentation(owner.line()));
        if (block.parts().isEmpty() || block.parts().get(0).column() <= owner.column()) {
            throw PastedText.lostIndentation(owner.line());
        }
        return statements(block);
    }

    private static List<Stmt> statement(Syntax node) {
        int line = node.line();
        return switch (node.type()) {
            case "pass_statement", "future_import_statement" -> List.of();
            case "import_statement", "import_from_statement" -> imports(node);
            case "expression_statement" -> List.of(simple(node));
            case "if_statement" -> List.of(branch(node, node.all("alternative")));
            case "for_statement" ->
                List.of(new Stmt.For(
                        line,
                        expr(node.get("left")),
                        expr(node.get("right")),
                        block(node, "body"),
                        clause(node, "else_clause")));
            case "while_statement" ->
                List.of(new While(line, expr(node.get("condition")), block(node, "body"), clause(node, "else_clause")));
            case "try_statement" ->
                List.of(new Try(
                        line,
                        block(node, "body"),
                        node.parts().stream().anyMatch(it -> it.type().startsWith("except")),
                        clause(node, "else_clause"),
                        clause(node, "finally_clause")));
            case "delete_statement" -> deletion(node);
            case Splicer.REPLACED -> statements(node.parts().get(0));
            case "with_statement" -> with(node);
            case "function_definition", "class_definition" -> List.of(definition(node, List.of()));
            case "decorated_definition" -> List.of(definition(node.get("definition"), node.all("")));
            case "return_statement" -> List.of(new Stmt.Return(line, ExprParser.first(node)));
            case "raise_statement" -> List.of(new Stmt.Raise(line, ExprParser.first(node)));
            case "assert_statement" ->
                List.of(new Stmt.If(
                        line,
                        ExprParser.first(node),
                        List.of(),
                        List.of(new Stmt.Raise(
                                line,
                                node.parts().size() > 1
                                        ? expr(node.parts().get(1))
                                        : new Expr.Constant(line, node.text())))));
            case "break_statement", "continue_statement" -> List.of(new Stmt.Jump(line, node.is("break_statement")));
            default -> unsupported(node);
        };
    }

    private static List<Stmt> unsupported(Syntax node) {
        return List.of(new Stmt.Evaluate(
                node.line(), new Expr.Other(node.line(), "a " + node.type().replace('_', ' '))));
    }

    private static List<Stmt> clause(Syntax owner, String type) {
        return owner.parts().stream()
                .filter(part -> part.is(type))
                .flatMap(part -> statements(part.parts().get(0)).stream())
                .toList();
    }

    /** A working recipe does not read a name that it has deleted, so the name may as well stay. */
    private static List<Stmt> deletion(Syntax node) {
        if (ExprParser.first(node) instanceof Expr.Subscript item && !(item.index() instanceof Expr.Slice)) {
            return List.of(method(item.owner(), "pop", item.index()));
        }
        return node.text().matches("del [\\w, ]+") ? List.of() : unsupported(node);
    }

    private static Stmt method(Expr owner, String name, Expr argument) {
        int line = argument.line();
        return new Stmt.Evaluate(line, new Expr.Call(line, new Expr.Attribute(line, owner, name), List.of(argument)));
    }

    /** A generator runs to its end at once, and gives a list. */
    private static List<Stmt> body(Syntax function) {
        List<Stmt> body = block(function, "body");
        if (!yields(function.get("body"))) {
            return body;
        }
        int line = function.line();
        return List.of(
                new Stmt.Assign(line, List.of(YIELDED), new Expr.Sequence(line, PyList.Kind.LIST, List.of())),
                new Stmt.Evaluate(line, new Expr.Call(line, new Expr.Lambda(line, "", List.of(), body), List.of())),
                new Stmt.Return(line, YIELDED));
    }

    private static boolean yields(Syntax node) {
        return node.is("yield")
                || (!node.is("function_definition") && node.children().stream().anyMatch(Parser::yields));
    }

    private static Expr expr(Syntax node) {
        return ExprParser.parse(node);
    }

    private static Stmt simple(Syntax statement) {
        Syntax node = statement.parts().get(0);
        if (statement.parts().size() > 1) {
            return new Stmt.Evaluate(node.line(), ExprParser.sequence(statement, PyList.Kind.TUPLE));
        }
        if (node.is("yield")) {
            return method(
                    YIELDED,
                    node.text().matches("(?s)yield\\s+from\\b.*") ? "extend" : "append",
                    ExprParser.first(node));
        }
        if (node.is("augmented_assignment")) {
            return new Stmt.Update(
                    node.line(),
                    expr(node.get("left")),
                    node.get("operator").type().replace("=", ""),
                    expr(node.get("right")));
        }
        List<Expr> targets = new ArrayList<>();
        while (node.is("assignment")) {
            if (node.find("right").isEmpty()) {
                return new Stmt.Evaluate(node.line(), ExprParser.none(node));
            }
            targets.add(expr(node.get("left")));
            node = node.get("right");
        }
        return targets.isEmpty()
                ? new Stmt.Evaluate(statement.line(), expr(node))
                : new Stmt.Assign(statement.line(), targets, expr(node));
    }

    private static Stmt branch(Syntax node, List<Syntax> rest) {
        if (rest.size() > Syntax.MAX_DEPTH) {
            throw new RecipeException(node.line(), "more branches than the limit of " + Syntax.MAX_DEPTH + ".");
        }
        List<Stmt> then = block(node, "consequence");
        List<Stmt> otherwise = List.of();
        if (!rest.isEmpty()) {
            Syntax next = rest.get(0);
            otherwise =
                    next.is("else_clause") ? block(next, "body") : List.of(branch(next, rest.subList(1, rest.size())));
        }
        return new Stmt.If(node.line(), expr(node.get("condition")), then, otherwise);
    }

    private static List<Stmt> with(Syntax node) {
        List<Stmt> body = block(node, "body");
        List<Syntax> items = node.parts().get(0).parts();
        for (int i = items.size() - 1; i >= 0; i--) {
            Syntax value = items.get(i).get("value");
            body = List.of(
                    value.is("as_pattern")
                            ? new Stmt.With(
                                    node.line(), ExprParser.first(value), ExprParser.first(value.get("alias")), body)
                            : new Stmt.With(node.line(), expr(value), null, body));
        }
        return body;
    }

    private static Stmt definition(Syntax node, List<Syntax> decorators) {
        int line = node.line();
        String name = node.get("name").text();
        if (node.is("class_definition")) {
            // Like a base that is not known, a decorator can change all that the class does.
            List<Expr> bases = new ArrayList<>(
                    node.find("superclasses").map(ExprParser::all).orElse(List.of()));
            decorators.forEach(it -> bases.add(new Expr.Other(it.line(), "a class decorator")));
            return new Stmt.ClassDef(line, name, bases, block(node, "body"));
        }
        Expr value = new Expr.Lambda(line, name, ExprParser.parameters(node), body(node));
        for (int i = decorators.size() - 1; i >= 0; i--) {
            value = new Expr.Call(decorators.get(i).line(), ExprParser.first(decorators.get(i)), List.of(value));
        }
        return new Stmt.Assign(line, List.of(new Expr.Name(line, name)), value);
    }

    private static List<Stmt> imports(Syntax node) {
        Optional<String> from = node.find("module_name").map(Syntax::text);
        if (node.all("name").isEmpty()) {
            return List.of(new Stmt.Import(node.line(), from.orElse(""), "*", "*"));
        }
        List<Stmt> imports = new ArrayList<>();
        for (Syntax each : node.all("name")) {
            String name = each.find("name").orElse(each).text();
            Optional<String> alias = each.find("alias").map(Syntax::text);
            String top = name.replaceFirst("\\..*", "");
            imports.add(
                    from.isPresent()
                            ? new Stmt.Import(node.line(), from.get(), name, alias.orElse(name))
                            : new Stmt.Import(node.line(), alias.isPresent() ? name : top, "", alias.orElse(top)));
        }
        return imports;
    }
}
