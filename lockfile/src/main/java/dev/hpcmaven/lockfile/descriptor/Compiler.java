package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.Target;
import dev.hpcmaven.lockfile.spec.Version;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The {@code [compiler]} table, which makes a package a compiler.
 *
 * @param commands its programs under {@code bin/}, by {@link Language#command}
 * @param flags are given to every call
 * @param targets the option for each CPU target, where it is not GCC's
 * @param mapsPaths whether it takes {@code -ffile-prefix-map}
 * @param runtime folders under its prefix that hold the libraries which compiled programs need
 * @param family the compiler whose conditions also hold for this one, such as {@code gcc}; or empty
 * @param glibc the version of the C library that it brings along, if it does not compile against the machine's
 * @param runtimePackage the dependency that has those folders in its place, so that programs run without it; or empty
 * @param tools packages that stand in for the machine's build tools in a stack that has this compiler
 * @param systemPath folders that stand in for {@code /usr/bin} and {@code /bin} in its builds
 */
public record Compiler(
        SortedMap<String, String> commands,
        String pic,
        String openmp,
        List<Conditional<Template>> flags,
        Map<Target, String> targets,
        boolean mapsPaths,
        List<String> runtime,
        String family,
        Optional<Version> glibc,
        String runtimePackage,
        List<Conditional<String>> tools,
        List<Conditional<Template>> systemPath) {
    public Compiler(
            SortedMap<String, String> commands,
            String pic,
            String openmp,
            List<Conditional<Template>> flags,
            Map<Target, String> targets,
            boolean mapsPaths,
            List<String> runtime) {
        this(commands, pic, openmp, flags, targets, mapsPaths, runtime, "", Optional.empty(), "", List.of(), List.of());
    }

    static Compiler read(
            Element table, Optional<Detection> detection, Entries entries, List<Conditional<Dependency>> depends) {
        table.allow(
                "commands",
                "pic",
                "openmp",
                "flags",
                "targets",
                "maps_paths",
                "runtime",
                "family",
                "glibc",
                "runtime_package",
                "tools",
                "system_path");
        SortedMap<String, String> commands =
                new TreeMap<>(detection.map(Detection::commands).orElseGet(TreeMap::new));
        table.find("commands").ifPresent(given -> given.allow("cc", "cxx", "fc"));
        table.entries("commands").forEach((key, name) -> commands.put(key, name.parse(Compiler::programName)));
        if (!commands.containsKey(Language.C.command())) {
            throw table.error("a compiler needs its C command: commands = { cc = \"NAME\" }.");
        }
        Map<Target, String> targets = new EnumMap<>(Target.class);
        table.entries("targets")
                .forEach((name, flag) -> targets.put(flag.at().locate(() -> Target.parse(name)), flag.string()));
        String runtimePackage = table.text("runtime_package", "");
        if (!runtimePackage.isEmpty()
                && depends.stream().noneMatch(it -> it.value().name().equals(runtimePackage))) {
            throw table.get("runtime_package").error("add " + runtimePackage + " to depends too.");
        }
        return new Compiler(
                commands,
                table.text("pic", "-fPIC"),
                table.text("openmp", "-fopenmp"),
                entries.templates(table.list("flags")),
                targets,
                table.flag("maps_paths", true),
                table.find("runtime").isPresent() ? table.strings("runtime") : List.of("lib64", "lib"),
                table.find("family").map(it -> it.parse(Spec::checkName)).orElse(""),
                table.find("glibc").map(it -> it.parse(Version::parse)),
                runtimePackage,
                entries.values(table.list("tools"), "value", tool -> tool.parse(Spec::checkName)),
                entries.templates(table.list("system_path")));
    }

    static String programName(String name) {
        if (!name.matches("\\w[\\w.+-]*")) {
            throw new StackException("expected the name of a program, without a folder, found \"" + name + "\".");
        }
        return name;
    }

    /** The option that selects {@code target}; empty if this compiler needs none. */
    public String flag(Target target) {
        return targets.getOrDefault(target, target.flag());
    }
}
