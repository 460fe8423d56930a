package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.spec.Spec;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A need for the package {@code name}. The rest of its spec may look up the dependent's version and variants. */
public record Dependency(String name, Template spec, Set<Type> types) {
    /** When a dependency is needed. */
    public enum Type {
        /** Its programs run during the build. */
        BUILD,
        /** Its headers and libraries are built against, and it stays needed. */
        LINK,
        /** It is needed wherever the dependent is used. */
        RUN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The spec with its look-ups filled in. */
    public Spec resolve(UnaryOperator<String> lookups) {
        String text = spec.expand(lookups);
        return spec.at().locate(() -> Spec.parseNamed(text));
    }
}
