package dev.hpcmaven.lockfile.solver;

import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.stack.Request;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Lets packages stand in for the machine's tools, as {@code cmake-pinned} does for {@code cmake}, which becomes virtual. */
final class PinnedTools {
    private PinnedTools() {}

    /** The request with the tools of the stack's compiler among its providers. What the stack says itself wins. */
    static Request added(Catalogue catalogue, Request request, Instance compiler) {
        SortedMap<String, Located<String>> providers = new TreeMap<>(request.providers());
        for (Conditional<String> tool :
                compiler.possible(compiler.descriptor().compiler().orElseThrow().tools())) {
            Optional<Descriptor> descriptor = catalogue.find(tool.value());
            // An extended stack has published only the descriptors that it uses.
            if (descriptor.isEmpty() && catalogue.inherited(compiler.name()).isEmpty()) {
                throw tool.at().error(catalogue.unknown(tool.value()));
            }
            descriptor.stream()
                    .flatMap(it -> it.provides().stream())
                    .map(Conditional::value)
                    .map(Spec::name)
                    .filter(name -> isReplaceable(catalogue, request, name))
                    .forEach(name -> providers.putIfAbsent(name, new Located<>(tool.value(), tool.at())));
        }
        return new Request(
                request.profiles(),
                request.target(),
                request.compiler(),
                request.specs(),
                request.require(),
                request.separate(),
                request.externals(),
                providers,
                request.bootstrap(),
                request.prefer());
    }

    /** Whether the request has a provider for this name, which would otherwise come from the machine. */
    static boolean isReplaced(Catalogue catalogue, Request request, String name) {
        return request.providers().containsKey(name)
                && isReplaceable(catalogue, request, name)
                && !catalogue.providersOf(name).isEmpty();
    }

    private static boolean isReplaceable(Catalogue catalogue, Request request, String name) {
        return !request.externals().containsKey(name)
                && catalogue.find(name).filter(Descriptor::isExternal).isPresent();
    }
}
