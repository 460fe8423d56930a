package dev.hpcmaven.lockfile.lock;

import dev.hpcmaven.lockfile.descriptor.Dependency;
import dev.hpcmaven.lockfile.spec.Spec;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * One package with every choice made.
 *
 * @param spec its name, exact version and variants; for an external, what is assumed of it
 * @param hash covers all that shapes its build, apart from the machine
 * @param group the Maven group of its bundle, if it comes from a stack that this one extends
 * @param compiler the key of its compiler's node
 * @param inputs its sources, and every patch that some machine could choose
 */
public record Node(
        String key,
        Spec spec,
        boolean external,
        String hash,
        Optional<String> group,
        Optional<String> compiler,
        List<Edge> edges,
        List<Input> inputs) {

    /** A dependency on the node with the key {@code to}, and the virtual packages for which that stands. */
    public record Edge(String to, SortedSet<Dependency.Type> types, SortedSet<String> virtuals) {}

    /** A pinned file that enters the build. */
    public record Input(Role role, Pin pin) {}

    /** What an input is for. */
    public enum Role {
        SOURCE,
        EXTRA,
        PATCH;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public String name() {
        return spec.name();
    }

    /** The keys of its compiler and its dependencies. */
    public List<String> needs() {
        return Stream.concat(compiler.stream(), edges.stream().map(Edge::to)).toList();
    }
}
