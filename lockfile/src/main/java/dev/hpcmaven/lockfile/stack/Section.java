package dev.hpcmaven.lockfile.stack;

import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.spec.Platform;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.VersionRange;
import dev.hpcmaven.lockfile.spec.internal.MixedCompilers;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The keys that shape a graph, as the top of {@code stack.toml} or one profile sets them. */
record Section(
        List<Located<Spec>> specs,
        List<Located<Spec>> require,
        List<Located<Spec>> prefer,
        List<Located<Spec>> separate,
        Map<String, Located<Spec>> compiler,
        Map<Platform, Located<Target>> targets,
        Map<String, Located<Spec>> externals,
        Map<String, Located<String>> providers) {

    static final List<String> KEYS =
            List.of("specs", "require", "prefer", "separate", "matrix", "compiler", "target", "externals", "providers");

    static Section read(Element table) {
        List<Located<Spec>> separate = new ArrayList<>(specs(table.list("separate")));
        table.list("matrix").forEach(matrix -> separate.addAll(Matrix.expand(matrix)));
        return new Section(
                specs(table.list("specs")),
                table.list("require").stream().map(Section::requirement).toList(),
                table.list("prefer").stream().map(Section::preference).toList(),
                separate,
                index(table.find("compiler").stream().map(Section::compiler).toList(), spec -> "compiler"),
                index(
                        table.list("target").stream()
                                .map(target -> new Located<>(target.parse(Target::parse), target.at()))
                                .toList(),
                        Target::platform),
                index(table.list("externals").stream().map(Section::external).toList(), Spec::name),
                table.entries("providers").entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                entry -> new Located<>(
                                        entry.getValue().parse(Spec::checkName),
                                        entry.getValue().at()))));
    }

    static List<Located<Spec>> specs(List<Element> elements) {
        return elements.stream()
                .map(element -> new Located<>(element.parse(Spec::parseNamed), element.at()))
                .toList();
    }

    private static Located<Spec> requirement(Element element) {
        Spec spec = element.parse(Spec::parse);
        if (spec.name().isEmpty() && !spec.equals(Spec.of("", VersionRange.ANY, spec.variants()))) {
            throw element.error(
                    "without a package's name, only variants and flags can be required, such as \"cuda_arch=90\".");
        }
        return new Located<>(spec, element.at());
    }

    private static Located<Spec> preference(Element element) {
        Spec spec = element.parse(Spec::parse);
        if (!spec.equals(
                Spec.of(spec.name(), spec.name().isEmpty() ? VersionRange.ANY : spec.versions(), spec.variants()))) {
            throw element.error(
                    "a preference is a package's version and variants, or variants alone. For anything else, use \"require\".");
        }
        return new Located<>(spec, element.at());
    }

    static Located<Spec> compiler(Element element) {
        Spec spec = element.parse(text -> text.matches("%\\s*(\\[|[\\w,]+=).*")
                ? Spec.parse(text)
                : Spec.parseNamed(text.replaceFirst("^%", "")));
        if (spec.name().isEmpty()
                && spec.compiler().filter(it -> !it.name().isEmpty()).isEmpty()) {
            throw element.error("name the C compiler too, as in \"%c,cxx=clang %fortran=gcc\".");
        }
        return new Located<>(
                spec.name().isEmpty()
                        ? spec.compiler().orElseThrow()
                        : spec.compiler()
                                .filter(it -> it.name().isEmpty())
                                .flatMap(MixedCompilers::fortran)
                                .map(fortran -> MixedCompilers.of(spec, fortran))
                                .orElse(spec),
                element.at());
    }

    static Located<Spec> external(Element element) {
        Spec spec = element.parse(Spec::parseNamed);
        if (!spec.equals(Spec.of(spec.name(), spec.versions(), spec.variants()))) {
            throw element.error("an external is a name, with at most a version and variants.");
        }
        return new Located<>(spec, element.at());
    }

    private static <K, V> Map<K, Located<V>> index(List<Located<V>> values, Function<V, K> key) {
        return values.stream().collect(Collectors.toMap(value -> key.apply(value.value()), value -> value, (a, b) -> {
            throw b.at().error("\"" + a.value() + "\" and \"" + b.value() + "\" cannot both hold. Keep one, or put"
                    + " each in a profile.");
        }));
    }
}
