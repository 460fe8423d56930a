package dev.hpcmaven.lockfile.graph;

import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.descriptor.Compiler;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.Dependency;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.spec.Condition;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.Truth;
import dev.hpcmaven.lockfile.spec.Version;
import dev.hpcmaven.lockfile.spec.internal.MixedCompilers;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A descriptor with its choices made, linked to its dependencies. Instances are equal only to themselves.
 *
 * <p>Of an external, the lock knows only what {@code stack.toml} declares, so a condition on it may be unknown until
 * the instance is made again with what the machine has.
 */
public final class Instance {
    /** Where an instance comes from. */
    public enum Kind {
        BUILT,
        /** An external as {@code stack.toml} declares it. */
        ASSUMED,
        /** An external as the machine has it. */
        FOUND
    }

    /** A direct dependency, and the virtual packages for which it stands here. */
    public record Link(Instance to, SortedSet<Dependency.Type> types, SortedSet<String> virtuals) {
        public boolean answersTo(String name) {
            return to.name().equals(name) || virtuals.contains(name);
        }

        /** Whether it is still needed once the dependent is built. */
        public boolean isRuntime() {
            return types.contains(Dependency.Type.LINK) || types.contains(Dependency.Type.RUN);
        }
    }

    private final Descriptor descriptor;
    private final Kind kind;
    private final Spec spec;
    private final Target target;
    private final Optional<Instance> compiler;
    private final List<Link> links;

    public Instance(
            Descriptor descriptor, Kind kind, Spec spec, Target target, Optional<Instance> compiler, List<Link> links) {
        this.descriptor = descriptor;
        this.kind = kind;
        this.spec = spec;
        this.target = target;
        this.compiler = compiler;
        this.links = links;
    }

    public Descriptor descriptor() {
        return descriptor;
    }

    public String name() {
        return spec.name();
    }

    public boolean isExternal() {
        return kind != Kind.BUILT;
    }

    /** The name, version and variants, as far as they are known. */
    public Spec spec() {
        return spec;
    }

    /** The version of a built or found package. */
    public Version version() {
        return spec.versions().exact().orElseThrow();
    }

    public Target target() {
        return target;
    }

    public Optional<Instance> compiler() {
        return compiler;
    }

    /** The compiler for one language. Only Fortran's can be another than {@link #compiler()}. */
    public Optional<Instance> compiler(Language language) {
        return compiler.map(it -> it.compiling(language));
    }

    /** For a compiler, itself or the other one to which it leaves this language. */
    public Instance compiling(Language language) {
        return links.stream()
                .filter(link -> isExternal()
                        && language == Language.FORTRAN
                        && link.virtuals().contains(MixedCompilers.FORTRAN))
                .map(Link::to)
                .findFirst()
                .orElse(this);
    }

    public List<Link> links() {
        return links;
    }

    /** Those that this build compiles. */
    public SortedSet<Language> languages() {
        return new TreeSet<>(select(descriptor.languageUses()));
    }

    /** The SPDX expression for this build; empty if the descriptor names no licence for it. */
    public String license() {
        return descriptor.about().license(condition -> holds(condition) != Truth.FALSE);
    }

    /** The compiler and the direct dependencies. */
    public List<Instance> needs() {
        return Stream.concat(compiler.stream(), links.stream().map(Link::to)).toList();
    }

    /** Whether its files are taken from binary packages, and not built. */
    public boolean isTaken() {
        return !isExternal() && descriptor.build().system() == Build.Tool.CONDA;
    }

    /** Whether it is a compiler that is a package of the stack, and has its own C library. */
    public boolean isPinnedCompiler() {
        return !isExternal() && descriptor.compiler().flatMap(Compiler::glibc).isPresent();
    }

    /** For a compiler, the package that has the libraries which its programs need: a dependency, or else itself. */
    public Instance runtimePackage() {
        return descriptor
                .compiler()
                .flatMap(it -> dependency(it.runtimePackage()))
                .orElse(this);
    }

    /** For a compiler, the name by which descriptors know it: {@code gcc} for {@code gcc-pinned}. */
    public String family() {
        return descriptor
                .compiler()
                .map(Compiler::family)
                .filter(it -> !it.isEmpty())
                .orElse(name());
    }

    /** The dependencies that stay needed after the build. The libraries of a compiler that the stack builds are one. */
    public List<Instance> runtimeNeeds() {
        return Stream.concat(
                        compiler.stream().filter(it -> !it.isExternal()).map(Instance::runtimePackage),
                        links.stream().filter(Link::isRuntime).map(Link::to))
                .toList();
    }

    /** The direct dependency that has this name, or stands for it. */
    public Optional<Instance> dependency(String name) {
        return links.stream().filter(link -> link.answersTo(name)).map(Link::to).findFirst();
    }

    /** Everything that {@code edges} reaches from {@code roots}, the roots too, each after what it needs. */
    public static List<Instance> closure(Collection<Instance> roots, Function<Instance, List<Instance>> edges) {
        Set<Instance> ordered = new LinkedHashSet<>();
        roots.forEach(root -> root.visit(edges, ordered));
        return List.copyOf(ordered);
    }

    private void visit(Function<Instance, List<Instance>> edges, Set<Instance> ordered) {
        if (!ordered.contains(this)) {
            for (Instance next : edges.apply(this)) {
                next.visit(edges, ordered);
            }
            ordered.add(this);
        }
    }

    public Truth holds(Condition condition) {
        return condition.evaluate(this::satisfies);
    }

    /** The entries that apply. */
    public <T> List<T> select(List<Conditional<T>> entries) {
        return entries.stream()
                .filter(entry -> holds(entry.condition()) == Truth.TRUE)
                .map(Conditional::value)
                .toList();
    }

    /** The entries that apply, and those that some machine could make apply. */
    public <T> List<Conditional<T>> possible(List<Conditional<T>> entries) {
        return entries.stream()
                .filter(entry -> holds(entry.condition()) != Truth.FALSE)
                .toList();
    }

    /** Whether this is what {@code wanted} describes. Its name is empty, this package's, or a virtual one. */
    public Truth satisfies(Spec wanted) {
        Truth result = Truth.of(wanted.allows(target))
                .and(hasVersion(wanted))
                .and(wanted.variants().holdFor(spec.variants(), kind == Kind.ASSUMED ? Truth.UNKNOWN : Truth.FALSE));
        if (wanted.compiler().isPresent()) {
            Spec other = wanted.compiler().get();
            result = result.and(is(compiler, MixedCompilers.c(other)))
                    .and(MixedCompilers.fortran(other)
                            .map(fortran -> is(compiler(Language.FORTRAN), fortran))
                            .orElse(Truth.TRUE));
        }
        for (Spec below : wanted.dependencies()) {
            result = result.and(hasBelow(below));
        }
        return result;
    }

    private static Truth is(Optional<Instance> compiler, Spec wanted) {
        return compiler.filter(it -> wanted.name().isEmpty() || it.isCalled(wanted.name()))
                .map(it -> it.satisfies(wanted))
                .orElse(Truth.FALSE);
    }

    private boolean isCalled(String name) {
        return name.equals(name()) || name.equals(family());
    }

    private Truth hasVersion(Spec wanted) {
        if (wanted.name().isEmpty() || isCalled(wanted.name())) {
            return wanted.versions().holdsFor(spec.versions());
        }
        return descriptor.provides().stream()
                .filter(provided -> provided.value().name().equals(wanted.name())
                        && provided.value().versions().overlaps(wanted.versions()))
                .map(provided -> holds(provided.condition()))
                .reduce(Truth.FALSE, Truth::or);
    }

    /** A graph may have several copies of a tool. The one that this build sees is meant, or else any further below. */
    private Truth hasBelow(Spec wanted) {
        List<Link> meant = closure(
                        List.of(this), it -> linksInSight(it).map(Link::to).toList())
                .stream()
                .flatMap(this::linksInSight)
                .filter(link -> link.answersTo(wanted.name()))
                .toList();
        if (meant.isEmpty()) {
            meant = closure(List.of(this), it -> it.links.stream().map(Link::to).toList()).stream()
                    .flatMap(instance -> instance.links.stream())
                    .filter(link -> link.answersTo(wanted.name()))
                    .toList();
        }
        return meant.stream()
                .filter(link -> link.virtuals().containsAll(wanted.virtuals()))
                .map(link -> link.to.satisfies(wanted))
                .reduce(Truth.FALSE, Truth::or);
    }

    private Stream<Link> linksInSight(Instance of) {
        return of.links.stream().filter(link -> of == this || link.isRuntime());
    }

    @Override
    public String toString() {
        return spec.concrete();
    }
}
