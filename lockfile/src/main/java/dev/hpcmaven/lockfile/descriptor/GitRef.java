package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.toml.Element;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What to take from a git repository.
 *
 * @param submodules the paths of the submodules to take, where {@code allSubmodules} is false
 */
public record GitRef(Kind kind, String name, boolean allSubmodules, List<String> submodules) {
    /** How the revision is named. */
    public enum Kind {
        BRANCH,
        TAG,
        COMMIT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Reads {@code branch}, {@code tag} or {@code commit}, and {@code submodules}. Empty if none is named. */
    public static Optional<GitRef> read(Element table) {
        List<Kind> kinds = Arrays.stream(Kind.values())
                .filter(kind -> table.find(kind.toString()).isPresent())
                .toList();
        if (kinds.isEmpty()) {
            return Optional.empty();
        }
        // A commit beside a tag or a branch is the more exact of the two.
        Kind kind = kinds.get(kinds.size() - 1);
        if (kinds.size() > 1 && kind != Kind.COMMIT) {
            throw table.error("give a branch or a tag, not both.");
        }
        Element name = table.get(kind.toString());
        if (kind == Kind.COMMIT && !name.string().matches("\\p{XDigit}{7,64}")) {
            throw name.error("expected a commit id in hexadecimal digits, found \"" + name.string() + "\".");
        }
        Optional<Element> all = table.find("submodules").filter(Element::isBoolean);
        return Optional.of(new GitRef(
                kind,
                kind == Kind.COMMIT ? name.string().toLowerCase(Locale.ROOT) : name.string(),
                all.map(Element::bool).orElse(false),
                all.isPresent()
                        ? List.of()
                        : table.strings("submodules").stream().sorted().toList()));
    }

    /** The same submodules at a fixed commit. */
    public GitRef at(String commit) {
        return new GitRef(Kind.COMMIT, commit, allSubmodules, submodules);
    }
}
