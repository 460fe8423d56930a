package dev.hpcmaven.bundles.audit;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.Once;
import dev.hpcmaven.bundles.archive.BundleReader;
import dev.hpcmaven.bundles.attestation.Provenance;
import dev.hpcmaven.bundles.attestation.SystemPackages;
import dev.hpcmaven.bundles.build.WorkRoot;
import dev.hpcmaven.bundles.difference.Cause;
import dev.hpcmaven.bundles.difference.Difference;
import dev.hpcmaven.bundles.difference.Differences;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.report.Finding;
import dev.hpcmaven.bundles.report.Verdict;
import dev.hpcmaven.bundles.toolchain.BuildGraph;
import dev.hpcmaven.bundles.toolchain.internal.BuildIds;
import dev.hpcmaven.bundles.toolchain.internal.Libcs;
import dev.hpcmaven.lockfile.descriptor.Descriptor;
import dev.hpcmaven.lockfile.graph.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/** Judges a rebuilt bundle against the published one. */
record Comparison(
        Path output, Libcs libcs, BuildGraph graph, EarlierRules earlier, Once<String, SystemPackages> system) {
    /** A verdict, and whether it lets the run pass. */
    record Result(
            Verdict verdict, boolean accepted, String advice, List<Finding.Explained> differences, String diffoscope) {
        static Result of(Verdict verdict, String advice) {
            return new Result(
                    verdict, verdict == Verdict.IDENTICAL || verdict == Verdict.NOT_REBUILT, advice, List.of(), "");
        }
    }

    /** The verdict on a rebuild that ended with this message. */
    Result failed(Instance instance, String message, Provenance.Builder builder) throws IOException {
        return builder.rules() == BuildGraph.RULES
                ? Result.of(Verdict.BUILD_FAILED, message)
                : Result.of(Verdict.RULES_DIFFER, earlier.advice(instance, builder) + "\n" + message);
    }

    /** Keeps both trees where they differ. */
    Result judge(Instance instance, Path published, Path rebuilt, Provenance.Builder builder) throws IOException {
        if (Files.mismatch(published, rebuilt) < 0) {
            return Result.of(Verdict.IDENTICAL, "");
        }
        Path kept = Files.createDirectories(
                output.resolve("audit").resolve(graph.identity(instance).folder()));
        Path theirs = BundleReader.extract(published, kept.resolve("published"));
        Path ours = BundleReader.extract(rebuilt, kept.resolve("rebuilt"));
        List<Descriptor.Varying> varying =
                instance.select(instance.descriptor().check().varies());
        boolean otherCompiler =
                instance.compiler().filter(this::hasOtherVersion).isPresent();
        List<Finding.Explained> differences = Differences.between(theirs, ours).stream()
                .map(difference -> otherCompiler ? blameCompiler(difference) : difference)
                .map(difference -> new Finding.Explained(
                        difference,
                        varying.stream()
                                .filter(known -> FilenameUtils.wildcardMatch(difference.file(), known.file()))
                                .map(Descriptor.Varying::reason)
                                .findFirst()
                                .orElse("")))
                .toList();
        String diffoscope = Shell.command(List.of("diffoscope", theirs.toString(), ours.toString()));
        if (!differences.isEmpty()
                && differences.stream().noneMatch(it -> it.knownToVary().isEmpty())) {
            return new Result(
                    Verdict.DIFFERS, true, "Only files that are known to vary differ.", differences, diffoscope);
        }
        if (builder.rules() != BuildGraph.RULES) {
            return new Result(Verdict.RULES_DIFFER, false, earlier.advice(instance, builder), differences, diffoscope);
        }
        Optional<String> toolchain = toolchain(instance, builder);
        String advice = differences.isEmpty()
                ? "The files are the same, but they were packed differently."
                : "This machine has the builder's toolchain, so either the build is not repeatable or the bundle was not"
                        + " built from these sources.";
        return new Result(
                toolchain.isPresent() ? Verdict.TOOLCHAIN_DIFFERS : Verdict.DIFFERS,
                false,
                toolchain.orElse(advice),
                differences,
                diffoscope);
    }

    private boolean hasOtherVersion(Instance needed) {
        return needed.isExternal() && !graph.external(needed).version().equals(needed.version());
    }

    /** Another compiler explains any change of code. */
    private static Difference blameCompiler(Difference found) {
        return found.cause() == Cause.CODE
                ? new Difference(found.file(), found.place(), found.published(), found.rebuilt(), Cause.TOOLCHAIN)
                : found;
    }

    /** What to install in order to have the builder's machine, unless this is one like it. */
    private Optional<String> toolchain(Instance instance, Provenance.Builder builder) throws IOException {
        SystemPackages here = system.get("");
        List<String> wanted = new ArrayList<>(builder.system().missingFrom(here));
        WorkRoot.needs(instance).stream()
                .filter(this::hasOtherVersion)
                .forEach(it -> wanted.add(it + " (here " + graph.external(it).version() + ")"));
        String libcHere = libcs.of(instance);
        if (!builder.libc().equals(libcHere)) {
            wanted.add(builder.libc() + " (here " + libcHere + ")");
        }
        if (wanted.isEmpty()
                && !new BuildIds(graph)
                        .preferring(instance, Set.of(graph.id(instance)))
                        .equals(graph.id(instance))) {
            wanted.add(
                    "the builder's site.toml: here its modules set other variables, or the C++ or Fortran compiler is another");
        }
        if (wanted.isEmpty() && builder.system().os().equals(here.os())) {
            return Optional.empty();
        }
        return Optional.of("Audit again on " + builder.system().os()
                + (wanted.isEmpty() ? "" : " with " + String.join(", ", wanted)) + ".\nThe builder had: "
                + builder.system().packages().entrySet().stream()
                        .map(Object::toString)
                        .collect(joining(" ")));
    }
}
