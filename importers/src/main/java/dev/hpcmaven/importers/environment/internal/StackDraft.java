package dev.hpcmaven.importers.environment.internal;

import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A stack in the making. Of several values for one of its keys, the first counts. */
final class StackDraft {

    /** An entry of {@code site.toml}. */
    record Installation(Spec spec, String prefix, List<String> modules, Map<String, String> commands) {}

    final List<Root> roots = new ArrayList<>();
    final List<Located<Spec>> require = new ArrayList<>();
    final List<Located<Spec>> prefer = new ArrayList<>();
    final Map<String, Located<String>> providers = new TreeMap<>();
    final Map<String, Spec> externals = new TreeMap<>();
    final List<Installation> site = new ArrayList<>();
    final Omissions omissions;
    Optional<Located<Spec>> compiler = Optional.empty();
    Optional<String> catalogue = Optional.empty();
    Optional<Target> target = Optional.empty();

    StackDraft(Omissions omissions) {
        this.omissions = omissions;
    }

    static Optional<Target> named(String name) {
        String plain = name.replace(":", "");
        return Arrays.stream(Target.values())
                .filter(it -> it.toString().equals(plain))
                .findFirst();
    }

    void target(String name, Location at) {
        target = target.or(() -> named(name));
        if (!target.map(Target::toString).equals(Optional.of(name.replace(":", "")))) {
            omissions.add(
                    at,
                    "target=" + name + " becomes "
                            + target.map(Target::toString).orElse("the baseline"));
        }
    }

    void compiler(Spec spec, Location at) {
        compiler = compiler.or(() -> Optional.of(new Located<>(spec, at)));
        Spec chosen = compiler.orElseThrow().value();
        if (!chosen.name().equals(spec.name())) {
            omissions.add(at, "a package has one compiler for all languages, which is " + chosen);
        }
    }

    void provider(String virtual, String name, Location at) {
        providers.putIfAbsent(virtual, new Located<>(name, at));
    }

    /** The packages whose recipes it needs, apart from their dependencies. */
    Set<String> names() {
        Set<String> names = new TreeSet<>();
        roots.stream()
                .flatMap(root -> root.spec().stream())
                .flatMap(Spec::withDependencies)
                .forEach(spec -> names.add(spec.name()));
        roots.forEach(root -> root.pins().forEach(pin -> names.add(pin.name())));
        require.forEach(rule -> rule.value().dependencies().forEach(spec -> names.add(spec.name())));
        providers.values().forEach(provider -> names.add(provider.value()));
        return names;
    }
}
