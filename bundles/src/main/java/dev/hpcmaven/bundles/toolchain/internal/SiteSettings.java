package dev.hpcmaven.bundles.toolchain.internal;

import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.External;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * What a site gives to a build beyond its externals' versions: the variables that their modules set, and a C++ or
 * Fortran compiler of another version than the C compiler. None of it says where the externals lie.
 */
final class SiteSettings {
    /** A path on its own, in a list, or joined to an option. */
    private static final Pattern PATH = Pattern.compile("(?<=^|[\\s:;,='\"]|-[ILB]|-isystem)/[^\\s:;,'\"]*");

    private static final Pattern VERSION = Pattern.compile("\\d+(\\.\\d+)+");
    private static final Set<String> MANUALS = Set.of("MANPATH", "INFOPATH");

    /** A build gets these folders of an external whether or not a module names them. */
    private static final Pattern USUAL_FOLDER =
            Pattern.compile("\\{prefix}/(bin|lib(64)?|(lib|lib64|share)/pkgconfig)?");

    private final BuildGraph graph;
    private final Map<Instance, List<String>> variables = new ConcurrentHashMap<>();
    private final Map<Path, String> versions = new ConcurrentHashMap<>();

    SiteSettings(BuildGraph graph) {
        this.graph = graph;
    }

    /** Empty on a machine without modules whose compilers are of one version, so that such machines share bundles. */
    List<String> of(Instance instance) {
        List<Instance> externals = Instance.closure(
                instance.needs().stream().filter(Instance::isExternal).toList(), Instance::runtimeNeeds);
        return Stream.concat(
                        externals.stream()
                                .filter(Instance::isExternal)
                                .flatMap(it -> variables.computeIfAbsent(it, this::variables).stream()),
                        otherCompilers(instance))
                .toList();
    }

    private List<String> variables(Instance instance) {
        External external = graph.external(instance);
        List<String> settings = new ArrayList<>();
        external.environment().forEach((name, value) -> {
            String placeless = PATH.matcher(value)
                    .replaceAll(path -> Matcher.quoteReplacement(placeless(Path.of(path.group()), external.prefix())));
            if (!name.endsWith("PATH")) {
                settings.add(instance.name() + " " + name + "=" + placeless);
            } else if (!MANUALS.contains(name)) {
                Arrays.stream(placeless.split(":"))
                        .filter(folder -> !folder.isEmpty()
                                && !USUAL_FOLDER.matcher(folder).matches())
                        .forEach(folder -> settings.add(instance.name() + " " + name + "+=" + folder));
            }
        });
        return settings;
    }

    /** A path near the external is told from its prefix, since a site's software moves as a whole. Others stay as they are. */
    private static String placeless(Path written, Path prefix) {
        Path path = Files.exists(written) ? Uncheck.get(written::toRealPath) : written.normalize();
        Path home = Path.of(System.getProperty("user.home"));
        if (path.startsWith(prefix)) {
            return "{prefix}/" + prefix.relativize(path);
        }
        if (path.startsWith(home) && !prefix.startsWith(home)) {
            return "{home}/" + home.relativize(path);
        }
        return path.getNameCount() > 0 && path.getName(0).equals(prefix.getName(0))
                ? "{prefix}/" + prefix.relativize(path)
                : path.toString();
    }

    private Stream<String> otherCompilers(Instance instance) {
        return instance.compiler().filter(Instance::isExternal).map(graph::external).stream()
                .flatMap(compiler -> instance.languages().stream()
                        .filter(language -> language != Language.C
                                && instance.compiler(language).equals(instance.compiler()))
                        .filter(language -> !version(compiler, language).equals(version(compiler, Language.C)))
                        .map(language -> language.command() + " " + version(compiler, language)));
    }

    /** Distributions put their own revision in parentheses, and the upstream version after it. */
    private String version(External compiler, Language language) {
        return Optional.ofNullable(compiler.commands().get(language.command()))
                .map(program -> versions.computeIfAbsent(
                        program,
                        any -> Probes.output(List.of(program.toString(), "--version"), compiler.environment())
                                .flatMap(text -> VERSION.matcher(text.replaceAll("\\([^)]*\\)", "")
                                                .replace(String.valueOf(program.getFileName()) + " ", " "))
                                        .results()
                                        .findFirst())
                                .map(MatchResult::group)
                                .orElse("")))
                .orElse("");
    }
}
