package dev.hpcmaven.lockfile.graph;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.descriptor.Assignment;
import dev.hpcmaven.lockfile.descriptor.Compiler;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.Dependency;
import dev.hpcmaven.lockfile.descriptor.Template;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Answers the {@code {{look-ups}}} of one instance. */
public final class Lookups {
    private static final List<String> VERSION_FORMS =
            List.of("major", "minor", "patch", "major_minor", "underscored", "dashed", "joined");

    private static final Map<String, String> SEPARATORS = Map.of("", ",", "list", ";", "words", " ", "path", ":");

    private final Instance instance;
    private final Instance compiled;
    private final Places places;

    public Lookups(Instance instance, Places places) {
        this(instance, instance, places);
    }

    /** In an export, {@code cc}, its kin and {@code dependent} speak of the package that asks, {@code compiled}. */
    private Lookups(Instance instance, Instance compiled, Places places) {
        this.compiled = compiled;
        this.instance = instance;
        this.places = places;
    }

    /** The look-ups of a dependency's exports, as this instance sees them. */
    public Lookups of(Instance dependency) {
        return new Lookups(dependency, instance, places);
    }

    /** The text with every look-up filled in. */
    public String expand(Template template) {
        return template.expand(lookup -> template.at().locate(() -> answer(lookup)));
    }

    /** The spec of one of this instance's dependencies. */
    public Spec resolve(Dependency dependency) {
        return dependency.resolve(this::answer);
    }

    /** Fills in all but {@code capture.NAME}, which is known only once a step has run. */
    public Template bind(Template template) {
        return template.bind(lookup -> lookup.startsWith("capture.")
                ? Optional.empty()
                : Optional.of(template.at().locate(() -> answer(lookup))));
    }

    /** Answers {@code version} and its forms. */
    public static String ofVersion(Version version, String lookup) {
        List<String> parts = version.parts();
        String form = lookup.startsWith("version.") ? lookup.substring("version.".length()) : lookup;
        int index = VERSION_FORMS.indexOf(form);
        return switch (form) {
            case "version" -> version.toString();
            case "major", "minor", "patch" -> index < parts.size() ? parts.get(index) : "0";
            case "major_minor" -> String.join(".", parts.subList(0, Math.min(2, parts.size())));
            case "underscored" -> version.toString().replace('.', '_').replace('-', '_');
            case "dashed" -> version.toString().replace('.', '-').replace('_', '-');
            case "joined" -> String.join("", parts);
            default -> throw new StackException(Suggestions.unknown("form of the version", form, VERSION_FORMS));
        };
    }

    private String answer(String lookup) {
        String[] path = lookup.split("\\.", 3);
        if (path[0].equals("version")) {
            return version(instance, lookup);
        }
        if (path[0].equals("variant") && path.length > 1) {
            return variant(path[1], path.length > 2 ? path[2] : "");
        }
        if (path[0].equals("list") && path.length > 1) {
            return list(path[1], path.length > 2 ? path[2] : "");
        }
        if (path[0].equals("dep") && path.length > 2) {
            return ofDependency(dependency(path[1]), path[1], path[2]);
        }
        return switch (lookup) {
            case "name" -> instance.name();
            case "architecture" -> instance.target().platform().architecture();
            case "target" -> instance.target().toString();
            case "prefix" -> places.prefix(instance);
            case "dependent.prefix" -> places.prefix(compiled);
            case "dependent.source" -> places.ofBuild(compiled, "source");
            case "source", "build", "jobs" -> places.ofBuild(instance, lookup);
            case "installer.python", "installer.r", "installer.perl" -> {
                dependency(path[1]);
                yield places.ofBuild(instance, lookup);
            }
            case "cc", "cxx", "fc", "compiler.name", "compiler.version", "compiler.pic", "compiler.openmp" ->
                compiler(lookup);
            default ->
                throw new StackException(
                        "{{" + lookup + "}} means nothing here. The forms with dots are"
                                + " version.FORM, variant.NAME, list.NAME, compiler.name, compiler.version, compiler.pic, compiler.openmp,"
                                + " dep.NAME.KEY and, in a step, capture.NAME, installer.python, installer.r and installer.perl.");
        };
    }

    private String version(Instance of, String lookup) {
        return of.spec()
                .versions()
                .exact()
                .map(version -> ofVersion(version, lookup))
                .orElseGet(() -> {
                    ofVersion(Version.parse("0"), lookup);
                    return Places.SYMBOLIC.command(of, lookup);
                });
    }

    private String compiler(String key) {
        Instance compiler = compiled.compiler()
                .orElseThrow(() -> new StackException(
                        "{{" + key + "}} needs a compiler, but " + compiled.name() + " lists no languages."));
        Compiler settings = compiler.descriptor().compiler().orElseThrow();
        return switch (key) {
            case "compiler.name" -> compiler.family();
            case "compiler.version" -> version(compiler, "version");
            case "compiler.pic" -> settings.pic();
            case "compiler.openmp" -> settings.openmp();
            default -> places.ofBuild(compiled, key);
        };
    }

    private String variant(String name, String form) {
        Set<String> values = instance.spec().variants().values().get(name);
        if (values == null) {
            throw new StackException(instance + " does not have the variant " + name + ". Give this entry the"
                    + " variant's own condition.");
        }
        return switch (form) {
            case "" -> String.join(",", values);
            case "list" -> String.join(";", values);
            case "words" -> String.join(" ", values);
            case "first" -> values.stream().findFirst().orElse("");
            case "on_off" -> values.contains("true") ? "ON" : "OFF";
            case "enable" -> values.contains("true") ? "enable" : "disable";
            case "with" -> values.contains("true") ? "with" : "without";
            default ->
                throw new StackException(Suggestions.unknown(
                        "form of a variant", form, List.of("list", "words", "first", "on_off", "enable", "with")));
        };
    }

    private String list(String name, String form) {
        List<Conditional<Assignment>> all = instance.descriptor().build().lists();
        List<String> names =
                all.stream().map(item -> item.value().name()).distinct().toList();
        String separator = SEPARATORS.get(form);
        if (!names.contains(name)) {
            throw new StackException(Suggestions.unknown("list", name, names));
        } else if (separator == null) {
            throw new StackException(Suggestions.unknown("form of a list", form, List.of("list", "words", "path")));
        }
        return instance.possible(all).stream()
                .filter(item -> item.value().name().equals(name))
                .map(item -> expand(item.value().value()))
                .collect(Collectors.joining(separator));
    }

    private Instance dependency(String name) {
        return instance.dependency(name).or(() -> below(name)).orElseThrow(() -> {
            List<String> declared = instance.descriptor().depends().stream()
                    .map(entry -> entry.value().name())
                    .toList();
            return new StackException(
                    declared.contains(name)
                            ? instance + " does not depend on " + name + ". Give this entry the dependency's"
                                    + " own condition."
                            : Suggestions.unknown("dependency", name, declared));
        });
    }

    /** What the direct dependencies link or run is in the work root too. */
    private Optional<Instance> below(String name) {
        return Instance.closure(instance.needs(), Instance::runtimeNeeds).stream()
                .flatMap(it -> it.links().stream())
                .filter(link -> link.isRuntime() && link.answersTo(name))
                .map(Instance.Link::to)
                .findFirst();
    }

    /** {@code name} is the one by which the look-up knows it, which may be virtual. */
    private String ofDependency(Instance dependency, String name, String key) {
        if (key.startsWith("variant.")) {
            return new Lookups(dependency, places).answer(key);
        }
        Map<String, Supplier<String>> answers = new HashMap<>();
        answers.put("prefix", () -> places.prefix(dependency));
        answers.put("libdir", () -> places.libdir(dependency));
        answers.put("includedir", () -> places.prefix(dependency) + "/include");
        answers.put("name", dependency::name);
        Function<String, String> lookUp = wanted -> {
            Supplier<String> answer = answers.get(wanted);
            if (answer == null) {
                throw new StackException(
                        Suggestions.unknown("export of " + dependency.name(), wanted, answers.keySet()));
            }
            return answer.get();
        };
        Supplier<Libraries> libraries = () -> answers.containsKey(Libraries.SOUGHT)
                ? Libraries.sought(places, lookUp.apply("libdir"), lookUp.apply(Libraries.SOUGHT))
                : Libraries.listed(lookUp.apply("libdir"), lookUp.apply("libraries"));
        answers.put(
                "libraries",
                () -> answers.containsKey(Libraries.SOUGHT)
                        ? String.join(" ", libraries.get().files())
                        : Libraries.usual(dependency));
        Libraries.FORMS.forEach(form -> answers.put(form, () -> libraries.get().as(form)));
        answers.put("version", () -> version(dependency, "version"));
        VERSION_FORMS.forEach(form -> answers.put("version." + form, () -> version(dependency, "version." + form)));
        if (dependency.isExternal()) {
            dependency
                    .descriptor()
                    .detection()
                    .ifPresent(detection -> detection
                            .commands()
                            .keySet()
                            .forEach(command -> answers.put(command, () -> places.command(dependency, command))));
        }
        Lookups theirs = of(dependency);
        for (Conditional<Assignment> export :
                dependency.possible(dependency.descriptor().exports())) {
            if (!places.replacesExport(dependency, export.value().name(), instance)) {
                answers.put(
                        export.value().name(),
                        () -> theirs.expand(export.value().value()));
            }
        }
        for (String general : List.of(Libraries.SOUGHT, "libdir", "includedir")) {
            if (!name.equals(dependency.name()) && answers.containsKey(name + "_" + general)) {
                answers.put(general, answers.get(name + "_" + general));
            }
        }
        return lookUp.apply(key);
    }
}
