package dev.hpcmaven.bundles.report;

import dev.hpcmaven.bundles.difference.Cause;
import dev.hpcmaven.bundles.difference.Difference;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Made-up audits, for tests and for looking at the page. */
final class Reports {
    private Reports() {}

    static AuditReport of(List<Finding> findings) {
        return new AuditReport(
                "org.example:tracing:1.4.0",
                "linux-x86_64",
                List.of("cuda", "mpi"),
                "0.1.0",
                Instant.parse("2026-03-02T10:00:01Z"),
                List.of(
                        "Each package was rebuilt in a new work folder.",
                        "The umask, locale, time zone and job count were changed."),
                findings);
    }

    static String id(String name) {
        return DigestUtils.sha256Hex(name).substring(0, 12);
    }

    static Finding finding(String name, Verdict verdict, String... dependencies) {
        boolean accepted = verdict == Verdict.IDENTICAL || verdict == Verdict.NOT_REBUILT;
        return finding(name, verdict, accepted, verdict == Verdict.DIFFERS ? differences() : List.of(), dependencies);
    }

    static Finding finding(
            String name,
            Verdict verdict,
            boolean accepted,
            List<Finding.Explained> differences,
            String... dependencies) {
        List<Evidence> chain = List.of(
                new Evidence("lock against descriptor", true, "The node's hash matches package.toml."),
                new Evidence(
                        "source against pin",
                        verdict != Verdict.SOURCE_UNAVAILABLE,
                        "sha256 " + DigestUtils.sha256Hex(name + "s")),
                new Evidence("signature", verdict != Verdict.UNVERIFIED, "Made by key 4F2A 91C0 77DE 3B18."),
                new Evidence("rebuild", verdict == Verdict.IDENTICAL, "The outcome is " + verdict + "."));
        return new Finding(
                name,
                "2.1." + name.length(),
                name + " +shared %gcc",
                id(name),
                Stream.of(dependencies).map(Reports::id).toList(),
                verdict,
                accepted,
                accepted ? "" : "Ask the publisher about this bundle before you install it.",
                chain,
                differences,
                DigestUtils.sha256Hex(name + "p"),
                DigestUtils.sha256Hex(name + (differences.isEmpty() ? "p" : "r")),
                differences.isEmpty() ? "" : "diffoscope audit/published/" + name + " audit/rebuilt/" + name);
    }

    static List<Finding.Explained> differences() {
        return Stream.of(
                        new Difference(
                                "bin/info",
                                "section .rodata, offset 0x48",
                                "Built Mar  2 2026",
                                "Built Dec 25 2026",
                                Cause.DATE),
                        new Difference(
                                "lib/libx.a",
                                "member x.o, section .text, offset 0x4",
                                "b8 01 00 00 00 5d c3  |.....].|",
                                "b8 02 00 00 00 5d c3  |.....].|",
                                Cause.CODE),
                        new Difference(
                                "share/x.1.gz",
                                "inside gzip, line 3",
                                "See /home/ann/w/doc for more",
                                "See /scratch/doc for more",
                                Cause.PATH),
                        new Difference("share/x.pdf", "", "file of 48211 bytes", "", Cause.ONLY_PUBLISHED))
                .map(difference -> new Finding.Explained(difference, ""))
                .toList();
    }

    static AuditReport small() {
        Finding.Explained known = new Finding.Explained(
                new Difference("etc/key", "line 1", "9f86d081884c7d65", "60303ae22b998861", Cause.RANDOM),
                "A sample key is made at each install.");
        return of(List.of(
                finding("zlib", Verdict.IDENTICAL),
                finding("xz", Verdict.IDENTICAL),
                finding("libpfm4", Verdict.IDENTICAL),
                finding("libxml2", Verdict.IDENTICAL, "zlib", "xz"),
                finding("libunwind", Verdict.IDENTICAL, "xz"),
                finding("hwloc", Verdict.IDENTICAL, "libxml2", "cuda"),
                finding("mpich", Verdict.DIFFERS, true, List.of(known), "hwloc", "libxml2"),
                finding("papi", Verdict.DIFFERS, "libpfm4", "cuda"),
                finding("otf2", Verdict.IDENTICAL, "zlib"),
                finding("binutils", Verdict.UNVERIFIED, "zlib"),
                finding("mpip", Verdict.IDENTICAL, "mpich", "libunwind", "binutils"),
                finding("eztrace", Verdict.IDENTICAL, "mpich", "otf2", "papi", "binutils")));
    }

    static AuditReport large(int count) {
        Random random = new Random(1);
        List<String> stems =
                List.of("lib", "py-numpy", "hdf", "rocm-device-libs", "perl-xml", "fftw", "netcdf-c", "r-grid");
        List<String> names = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String[] dependencies = i < 10
                    ? new String[0]
                    : random.ints(random.nextInt(7), 0, i).mapToObj(names::get).toArray(String[]::new);
            names.add(stems.get(random.nextInt(stems.size())) + i);
            findings.add(finding(
                    names.get(i), i % 41 == 40 ? Verdict.values()[1 + i / 41 % 6] : Verdict.IDENTICAL, dependencies));
        }
        return of(findings);
    }
}
