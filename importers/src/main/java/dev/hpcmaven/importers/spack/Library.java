package dev.hpcmaven.importers.spack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.python.Expr;
import dev.hpcmaven.importers.python.Parser;
import dev.hpcmaven.importers.python.Stmt;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bundled Python modules that stand for Spack's own, parsed once. */
final class Library {
    private static final Map<String, Stmt> DEFINITIONS = index("library.py", "bases.py");

    private Library() {}

    /** The statement that defines a name. */
    static @Nullable Stmt definition(String name) {
        return DEFINITIONS.get(name);
    }

    /** The statements of bundled modules, by the names that they define. */
    private static Map<String, Stmt> index(String... modules) {
        Map<String, Stmt> index = new HashMap<>();
        Stream.of(modules)
                .flatMap(name -> Parser.parseLibrary(resource(name)).stream())
                .forEach(statement -> {
                    if (statement instanceof Stmt.ClassDef type) {
                        index.put(type.name(), statement);
                    } else {
                        ((Stmt.Assign) statement)
                                .targets().stream()
                                        .flatMap(it -> it instanceof Expr.Sequence several
                                                ? several.items().stream()
                                                : Stream.of(it))
                                        .forEach(name -> index.put(((Expr.Name) name).name(), statement));
                    }
                });
        return index;
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Library.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
