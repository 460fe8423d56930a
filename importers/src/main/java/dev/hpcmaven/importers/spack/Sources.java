package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.Arguments;
import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Interpreter;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyFunction;
import dev.hpcmaven.importers.python.PyList;
import dev.hpcmaven.lockfile.descriptor.internal.Checksum;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A recipe's versions and resources, and where they come from. */
final class Sources {
    private static final List<String> REFS = List.of("commit", "tag", "branch");

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w.-]{0,99}");
    private static final Pattern GNU =
            Pattern.compile("^(https?|ftp)://(ftp\\.gnu\\.org/(pub/)?gnu|ftpmirror\\.gnu\\.org(/gnu)?)/");
    private static final Pattern FTP_ARCHIVE =
            Pattern.compile("ftp://[^@]*?(\\.tar\\.(?:gz|bz2|xz|Z)|\\.(?:tar|zip|tgz|tbz2|tbz|txz))");
    private static final Pattern LOCKED = Pattern.compile("version|variant|target|architecture");
    private static final Pattern USABLE = Pattern.compile("(https?://(?![^/]*@)|mirror://|file:).");

    private final Evaluation evaluation;
    private final Directives directives;
    private final Conditions conditions;
    private final int line;
    private final Map<Version, List<Directive>> versions = new LinkedHashMap<>();
    private Object savedFile = Py.NONE;

    Sources(Evaluation evaluation, Directives directives, int line) {
        this.evaluation = evaluation;
        this.directives = directives;
        this.conditions = evaluation.conditions();
        this.line = line;
        for (Directive directive : directives.of("version")) {
            evaluation.part(directive.line(), directive.path(), () -> {
                String text = Py.str(directive.arguments().get(0, "ver"));
                if (!NAME.matcher(text).matches()) {
                    throw PyException.unsupported("this version's name");
                }
                List<Directive> same = versions.computeIfAbsent(Version.parse(text), any -> new ArrayList<>());
                same.removeIf(it -> it.path().implies(directive.path()));
                same.add(directive);
            });
        }
        if (versions.isEmpty()) {
            throw new RecipeException(line, "it declares no version for Linux that can be read.");
        }
        conditions.declare(versions.keySet());
    }

    /** The version that a plain request gets. */
    Guard usual() {
        Function<Version, Directive> first =
                version -> requireNonNull(versions.get(version)).get(0);
        Version best = Collections.max(
                versions.keySet(),
                Comparator.<Version, Boolean>comparing(it -> first.apply(it).flag("preferred"))
                        .thenComparing(it -> !first.apply(it).flag("deprecated"))
                        .thenComparing(it -> !it.isBranchName() && !it.isPrerelease())
                        .thenComparing(Comparator.naturalOrder()));
        return conditions.version(best::equals);
    }

    void write() {
        Map<Version, Value.Table> tables = new LinkedHashMap<>();
        versions.forEach((version, declared) -> {
            Guard own = conditions.version(version::equals);
            tables.put(version, Value.table("urls", "file:" + evaluation.name() + "-{{version}}.tar.gz"));
            evaluation.part(declared.get(0).line(), own, () -> tables.put(version, release(version, declared)));
            Guard offered = declared.stream().map(Directive::path).reduce(Guard.NEVER, Guard::or);
            evaluation.output().conflict(evaluation.name(), own.and(offered.not()), "there is no such source");
        });
        share(tables, "urls", Key.URLS);
        share(tables, "git", Key.GIT);
        if (tables.values().stream().allMatch(table -> table.entries().containsKey("save_as"))) {
            share(tables, "save_as", Key.SAVE_AS);
        }
        evaluation
                .output()
                .later(draft -> tables.forEach((version, table) -> draft.put(Key.VERSIONS, version.toString(), table)));
        directives.each("resource", -1, this::resource);
    }

    /** Moves the commonest value into {@code [source]}. */
    private void share(Map<Version, Value.Table> tables, String key, Key shared) {
        tables.values().stream()
                .map(table -> table.entries().get(key))
                .filter(Objects::nonNull)
                .collect(groupingBy(Function.identity(), LinkedHashMap::new, counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .ifPresent(common -> {
                    evaluation.output().set(shared, common);
                    tables.replaceAll(
                            (version, table) -> common.equals(table.entries().get(key)) ? table.without(key) : table);
                });
    }

    private Optional<Object> attribute(String name) {
        return evaluation
                .self()
                .find(name)
                .map(value -> evaluation.in().each(value, it -> it))
                .filter(value -> !Py.isNone(value));
    }

    private Value.Table release(Version version, List<Directive> declared) {
        Directive first = declared.get(0);
        Value.Table table = Value.Table.EMPTY;
        boolean checksummed = Stream.of("sha256", "md5", "sha1", "sha224", "sha384", "sha512", "checksum", "url")
                        .anyMatch(it -> first.text(it).isPresent())
                || first.arguments().size() > 1;
        boolean repository = !checksummed
                && Stream.of("git", "hg", "svn", "cvs")
                        .anyMatch(it ->
                                first.text(it).isPresent() || attribute(it).isPresent());
        if (repository) {
            table = repository(
                    first,
                    first.text("git").or(() -> attribute("git").map(Py::str)),
                    first.find(-1, "submodules").or(() -> attribute("submodules")));
        } else if (attribute("has_code").orElse(true).equals(true)) {
            table = download(version, declared);
        }
        for (String flag : List.of("preferred", "deprecated")) {
            table = first.flag(flag) ? table.with(flag, Value.of(true)) : table;
        }
        return table;
    }

    private void leftover(String reason) {
        evaluation.failed(new PyException(reason).at(evaluation.in().line()));
    }

    private Value.Table repository(Directive directive, Optional<String> git, Optional<Object> submodules) {
        if (git.isEmpty()
                || Stream.of("hg", "svn", "cvs")
                        .anyMatch(it -> directive.text(it).isPresent())) {
            throw PyException.unsupported("a source in Mercurial, Subversion or CVS");
        }
        Optional<String> kind =
                REFS.stream().filter(it -> directive.text(it).isPresent()).findFirst();
        String ref = kind.flatMap(directive::text).orElse("HEAD");
        if (git.get().matches("\\w+://[^/]*@.*")
                || (kind.orElse("").equals("commit") && !ref.matches("\\p{XDigit}{7,64}"))) {
            leftover("a git source has credentials, or a commit that is not one");
            return Value.table("git", git.get().replaceFirst("//[^/]*@", "//")).with("branch", "HEAD");
        }
        Value.Table table = Value.table("git", Value.literal(git.get())).with(kind.orElse("branch"), ref);
        Object wanted = submodules
                .map(it -> it instanceof PyFunction function
                        ? evaluation.in().call(function, Arguments.of(evaluation.self()))
                        : it)
                .orElse(false);
        Guard path = evaluation.in().path();
        if (wanted instanceof PyList paths && paths.entries(path).stream().allMatch(it -> path.implies(it.guard()))) {
            List<String> names =
                    paths.entries(path).stream().map(it -> Py.text(it.value())).toList();
            return names.isEmpty() ? table : table.with("submodules", Value.of(names));
        } else if (!(wanted instanceof Boolean || wanted instanceof String)
                || directive.text("submodules_delete").isPresent()) {
            leftover("submodules that depend on the variants are not supported");
        }
        return wanted.equals(false) ? table : table.with("submodules", Value.of(true));
    }

    private Value.Table download(Version version, List<Directive> declared) {
        List<Guarded<String>> urls = new ArrayList<>();
        Map<String, List<Guarded<String>>> digests = new TreeMap<>();
        for (Directive directive : declared) {
            evaluation.part(directive.line(), directive.path(), () -> {
                digest(directive)
                        .ifPresent(it -> digests.computeIfAbsent(it.key(), any -> new ArrayList<>())
                                .add(new Guarded<>(evaluation.in().path(), it.hex())));
                Object given = directive
                        .find(-1, "url")
                        .<Object>map(it -> PyList.of(List.of(it)))
                        .orElseGet(() -> derived(version));
                evaluation
                        .words(given)
                        .forEach(url -> urls.add(new Guarded<>(url.guard(), address(url.value(), directive, version))));
            });
        }
        if (urls.isEmpty()) {
            return Value.table("urls", "file:" + evaluation.name() + "-{{version}}.tar.gz");
        }
        Guard offered = urls.stream().map(Guarded::guard).reduce(Guard.NEVER, Guard::or);
        Value.Table table = Value.Table.EMPTY.with(
                "urls",
                new Value.Items(
                        evaluation.output().values(urls.stream().distinct().toList(), offered)));
        if (evaluation.system().equals(Pip.SYSTEM)
                && urls.stream().allMatch(url -> url.value().endsWith(".whl"))) {
            // The build system takes a wheel unpacked.
            savedFile = Choice.of(offered, Actions.SOURCE, savedFile);
        } else if (!Placement.isArchive(declared.get(0))) {
            List<Guarded<String>> names = new ArrayList<>();
            for (Guarded<String> url : urls) {
                Guard unnamed = names.stream().map(it -> it.guard().not()).reduce(url.guard(), Guard::and);
                names.add(new Guarded<>(unnamed, Placement.fileName(url.value())));
                savedFile = Choice.of(unnamed, Actions.SOURCE + "/" + Placement.fileName(url.value()), savedFile);
            }
            table = table.with("save_as", single(evaluation.output().values(names, offered)));
        }
        for (Map.Entry<String, List<Guarded<String>>> kind : digests.entrySet()) {
            table = table.with(kind.getKey(), single(evaluation.output().values(kind.getValue(), offered)));
        }
        return table;
    }

    private static Value single(List<Value> values) {
        return values.size() == 1 ? values.get(0) : new Value.Items(values);
    }

    /** The path of a download that is not unpacked. */
    Object savedFile() {
        return evaluation.in().each(savedFile, path -> {
            if (Py.isNone(path)) {
                throw PyException.unsupported("the archive of a source that is unpacked");
            }
            return path;
        });
    }

    private static Optional<Checksum> digest(Directive directive) {
        return Stream.of("sha256", "md5", "sha1", "sha224", "sha384", "sha512", "checksum")
                .flatMap(it -> directive.text(it).stream())
                .findFirst()
                .or(() -> directive.find(1, "checksum").map(Py::str))
                .map(text -> Checksum.of(text).orElseThrow(() -> PyException.unsupported("this checksum")));
    }

    private String address(String url, Directive directive, Version version) {
        return mirrored(url, directive).orElseGet(() -> Urls.template(usable(url), version));
    }

    /** The plugin speaks no FTP, but Spack's mirror has each archive under its digest. */
    private static Optional<String> mirrored(String url, Directive directive) {
        Matcher archive = FTP_ARCHIVE.matcher(url);
        return archive.matches() && !GNU.matcher(url).find() && Placement.isArchive(directive)
                ? digest(directive)
                        .map(Checksum::hex)
                        .map(hex -> "mirror://spack/_source-cache/archive/" + hex.substring(0, 2) + "/" + hex
                                + archive.group(1))
                : Optional.empty();
    }

    private String usable(String url) {
        String local = GNU.matcher(url.strip().replace("file://" + Py.hole("source") + "/", "file:"))
                .replaceFirst("mirror://gnu/");
        if (local.startsWith("file:.recipe")
                || Output.HOLE
                        .matcher(local)
                        .results()
                        .anyMatch(it -> !LOCKED.matcher(it.group(1)).lookingAt())) {
            throw PyException.unsupported("a URL that depends on the build");
        } else if (!USABLE.matcher(local).lookingAt()) {
            leftover("a source on FTP or with credentials is not supported");
            return "https://" + local.replaceFirst("^\\w+://([^/]*@)?", "");
        }
        return local;
    }

    /** The list of URLs for a version that has none of its own. */
    private Object derived(Version version) {
        Interpreter in = evaluation.in();
        PyInstance self = evaluation.self();
        Optional<Object> method = self.owner("url_for_version")
                .filter(it -> !it.name().equals("PackageBase"))
                .map(any -> self.attribute("url_for_version"));
        Object own = method.map(it -> in.call(it, Arguments.of(new VersionValue(evaluation, version.toString()))))
                .orElse(Py.NONE);
        return in.each(own, url -> Py.isNone(url) ? extrapolated(version) : PyList.of(List.of(url)));
    }

    Object extrapolated(Version version) {
        List<Object> examples = new ArrayList<>(attribute("url").stream().toList());
        attribute("urls").ifPresent(more -> examples.addAll(Directive.items(more)));
        if (examples.isEmpty()) {
            versions.entrySet().stream()
                    .filter(it -> it.getValue().get(0).text("url").isPresent())
                    .min(Comparator.<Map.Entry<Version, List<Directive>>, Boolean>comparing(
                                    it -> it.getKey().compareTo(version) < 0)
                            .thenComparing(Map.Entry::getKey))
                    .flatMap(it -> it.getValue().get(0).text("url"))
                    .ifPresent(examples::add);
        }
        if (examples.isEmpty()) {
            throw new PyException("a version has no source").at(line);
        }
        return PyList.of(examples.stream()
                .map(example -> evaluation
                        .in()
                        .each(
                                example,
                                it -> Urls.substitute(Py.text(it), evaluation.name(), versions.keySet(), version)))
                .toList());
    }

    private void resource(Directive directive) {
        Optional<String> url = directive.text("url");
        Value.Table source = url.isPresent()
                ? Value.Table.EMPTY.with(
                        "urls",
                        evaluation
                                .output()
                                .text(mirrored(url.get(), directive).orElseGet(() -> usable(url.get())), Guard.ALWAYS))
                : repository(directive, directive.text("git"), directive.find(-1, "submodules"));
        Value.Table table = Placement.of(directive).with(source);
        evaluation
                .output()
                .add(
                        Key.EXTRA,
                        "",
                        url.flatMap(any -> digest(directive))
                                .map(it -> table.with(it.key(), it.hex()))
                                .orElse(table),
                        evaluation.in().path());
    }
}
