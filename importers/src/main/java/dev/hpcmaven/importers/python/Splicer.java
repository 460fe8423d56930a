package dev.hpcmaven.importers.python;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.python.internal.Replacement;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Puts replacements into a syntax tree, where the code is still what they were written for. */
final class Splicer {
    /** The type of a node whose only child is the module that replaces a statement. */
    static final String REPLACED = "replaced";

    private static final int DIGEST_LENGTH = 16;

    private Splicer() {}

    /** @param found is told the digest of the code that each replacement names, where the module has such code */
    static Syntax splice(Syntax module, List<Replacement> replacements, BiConsumer<Replacement, String> found) {
        IdentityHashMap<Syntax, Syntax> changes = new IdentityHashMap<>();
        for (Replacement replacement : replacements) {
            owner(module, replacement.owner()).ifPresent(owner -> {
                boolean isFunction = owner.is("function_definition");
                List<Syntax> targets = targets(owner, replacement.statement());
                if (isFunction || targets.size() == 1) {
                    String digest = digest(isFunction ? owner : targets.get(0));
                    found.accept(replacement, targets.size() == 1 ? digest : "");
                    if (targets.size() == 1 && digest.equalsIgnoreCase(replacement.digest())) {
                        changes.put(targets.get(0), replaced(targets.get(0), replacement.python()));
                    }
                }
            });
        }
        return changes.isEmpty() ? module : rebuild(module, changes);
    }

    private static Optional<Syntax> owner(Syntax module, String path) {
        Optional<Syntax> owner = Optional.of(module);
        for (String name : path.isEmpty() ? List.<String>of() : List.of(path.split("\\."))) {
            owner = owner.flatMap(outer -> outer.find("body").orElse(outer).parts().stream()
                    .map(part -> part.find("definition").orElse(part))
                    .filter(part -> part.type().endsWith("_definition")
                            && part.get("name").text().equals(name))
                    .reduce((earlier, later) -> later));
        }
        return owner;
    }

    private static List<Syntax> targets(Syntax owner, String start) {
        if (start.isEmpty()) {
            return owner.is("function_definition") ? List.of(owner.get("body")) : List.of();
        }
        return statements(owner)
                .filter(it -> bare(it.text()).startsWith(bare(start)))
                .toList();
    }

    private static String bare(String code) {
        return code.replaceAll("\\s+", "");
    }

    private static Stream<Syntax> statements(Syntax node) {
        return Stream.concat(
                node.is("block") || node.is("module") ? node.parts().stream() : Stream.empty(),
                node.parts().stream().flatMap(Splicer::statements));
    }

    /** Blank lines and lines of comments do not count. */
    private static String digest(Syntax node) {
        return DigestUtils.sha256Hex(node.text()
                        .lines()
                        .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
                        .map(String::stripTrailing)
                        .collect(joining("\n")))
                .substring(0, DIGEST_LENGTH);
    }

    private static Syntax replaced(Syntax old, String python) {
        Syntax statement = like(old, REPLACED, List.of(Syntax.parse(python, false)));
        return old.is("block") ? like(old, "block", List.of(statement)) : statement;
    }

    private static Syntax rebuild(Syntax node, IdentityHashMap<Syntax, Syntax> changes) {
        Syntax changed = changes.get(node);
        return changed != null
                ? changed
                : like(
                        node,
                        node.type(),
                        node.children().stream()
                                .map(child -> rebuild(child, changes))
                                .toList());
    }

    private static Syntax like(Syntax node, String type, List<Syntax> children) {
        return new Syntax(
                type,
                node.field(),
                node.named(),
                node.line(),
                node.column(),
                node.start(),
                node.end(),
                node.source(),
                children);
    }
}
