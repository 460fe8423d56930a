package dev.hpcmaven.lockfile.solver;

import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Dependency;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Settings;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Truth;
import dev.hpcmaven.lockfile.spec.internal.MixedCompilers;
import dev.hpcmaven.lockfile.stack.Request;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Settles the compilers that a request can use, before its packages are solved. */
final class Compilers {
    private static final Spec BOOTSTRAP = Spec.parse("gcc");

    private Compilers() {}

    /** The stack's own compiler and then each that a spec names, by name and version as far as that is known. */
    static Map<Spec, Instance> of(Catalogue catalogue, Request request, Earlier earlier) {
        Stream<Located<Spec>> named = request.mentions()
                .flatMap(spec -> spec.value().compiler().stream().map(compiler -> new Located<>(compiler, spec.at())));
        Map<Spec, Instance> compilers = new LinkedHashMap<>();
        Set<Spec> seen = new HashSet<>();
        for (Located<Spec> wanted :
                Stream.concat(Stream.of(request.compiler()), named).toList()) {
            if (seen.add(wanted.value())) {
                Instance compiler = withFortran(catalogue, request, wanted, earlier);
                Instance fortran = compiler.compiling(Language.FORTRAN);
                compilers.putIfAbsent(
                        fortran == compiler
                                ? Spec.of(compiler.name(), compiler.spec().versions(), Settings.NONE)
                                : MixedCompilers.of(compiler.spec(), fortran.spec()),
                        compiler);
            }
        }
        return compilers;
    }

    /** A spec that names only a Fortran compiler keeps the stack's for C. */
    private static Instance withFortran(Catalogue catalogue, Request request, Located<Spec> wanted, Earlier earlier) {
        Spec forC = MixedCompilers.c(
                wanted.value().name().isEmpty() ? request.compiler().value() : wanted.value());
        Instance c = resolve(catalogue, request, new Located<>(forC, wanted.at()), earlier);
        Optional<Spec> other = MixedCompilers.fortran(wanted.value()).filter(it -> !it.equals(forC));
        if (other.isEmpty()) {
            return c;
        }
        Instance fortran = resolve(catalogue, request, new Located<>(other.get(), wanted.at()), earlier);
        if (!c.isExternal() || !fortran.isExternal()) {
            throw wanted.at()
                    .error("only the machine's compilers can be mixed, and the stack builds "
                            + (c.isExternal() ? fortran : c).name() + ". Take all languages from that one.");
        }
        Instance.Link link = new Instance.Link(
                fortran, new TreeSet<>(Set.of(Dependency.Type.RUN)), new TreeSet<>(Set.of(MixedCompilers.FORTRAN)));
        return new Instance(
                c.descriptor(), Instance.Kind.ASSUMED, c.spec(), c.target(), Optional.empty(), List.of(link));
    }

    private static Instance resolve(Catalogue catalogue, Request request, Located<Spec> wanted, Earlier earlier) {
        Spec spec = wanted.value();
        Located<Spec> declared = request.externals().get(spec.name());
        boolean built = !request.bootstrap()
                && declared == null
                && catalogue
                        .find(spec.name())
                        .filter(it -> !it.isExternal() && it.compiler().isPresent())
                        .isPresent();
        if (built) {
            Request own = request.forCompiler(wanted, spec.compiler().orElse(BOOTSTRAP));
            return Solver.solve(catalogue, own, earlier.compilers().getOrDefault(spec.name(), earlier))
                    .get(0);
        }
        Descriptor descriptor = catalogue.external(spec.name(), wanted.at());
        if (descriptor.compiler().isEmpty()) {
            List<String> known = catalogue.names().stream()
                    .filter(name ->
                            catalogue.find(name).flatMap(Descriptor::compiler).isPresent())
                    .toList();
            throw wanted.at().error(Suggestions.unknown("compiler", spec.name(), known));
        }
        Spec assumed =
                declared != null && spec.versions().holdsFor(declared.value().versions()) == Truth.TRUE
                        ? declared.value()
                        : Spec.of(spec.name(), spec.versions(), Settings.NONE);
        return new Instance(descriptor, Instance.Kind.ASSUMED, assumed, request.target(), Optional.empty(), List.of());
    }
}
