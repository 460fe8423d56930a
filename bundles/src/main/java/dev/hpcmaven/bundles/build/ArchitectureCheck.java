package dev.hpcmaven.bundles.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.bundles.elf.ElfFile;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Gpu;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.spec.Platform;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks that a package was compiled for the processor and the GPUs that were asked for. */
final class ArchitectureCheck {
    private static final int FATBIN_MAGIC = 0xBA55ED50;
    private static final int FATBIN_HEADER = 16;
    private static final int ENTRY_HEADER = 32;
    private static final Pattern AMD_TARGET = Pattern.compile("amdhsa--(gfx[0-9a-f]+)");

    private static final int AMD_NAME = 16;
    private static final long AMD_MARK = ByteBuffer.wrap("amdhsa--".getBytes(ISO_8859_1))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getLong();

    private ArchitectureCheck() {}

    /** {@code binaries} has the ELF files under {@code prefix}. */
    static void run(Instance instance, Path prefix, Map<Path, ElfFile> binaries) throws IOException {
        Platform platform = instance.target().platform();
        int foreign = platform == Platform.X86_64 ? ElfFile.AARCH64 : ElfFile.X86_64;
        Map<Gpu, SortedSet<String>> found = new EnumMap<>(Gpu.class);
        for (Map.Entry<Path, ElfFile> binary : binaries.entrySet()) {
            Path file = binary.getKey();
            // Deeper down, a package may carry files for other machines on purpose.
            if (binary.getValue().machine() == foreign && file.toString().matches("(bin|lib|lib64)/[^/]*")) {
                throw new StackException(
                        file + " is compiled for another processor than " + platform.architecture() + ".");
            }
            for (ElfFile.Section section : binary.getValue().sections()) {
                if (section.name().equals(".nv_fatbin") || section.name().equals(".hip_fatbin")) {
                    Gpu gpu = section.name().equals(".nv_fatbin") ? Gpu.CUDA : Gpu.ROCM;
                    ByteBuffer bytes = map(prefix.resolve(file), section);
                    found.computeIfAbsent(gpu, any -> new TreeSet<>())
                            .addAll(gpu == Gpu.CUDA ? cuda(bytes) : amd(bytes));
                }
            }
        }
        found.forEach((gpu, have) -> {
            for (String wanted : gpu.architectures(instance.spec().variants())) {
                if (!have.isEmpty() && !have.contains(wanted.replaceFirst(gpu == Gpu.CUDA ? "[af]$" : ":.*", ""))) {
                    throw new StackException("its " + gpu + " kernels are compiled for " + String.join(", ", have)
                            + ", but not for " + wanted + ". Its build ignores the request; pass it in [build] args.");
                }
            }
        });
    }

    /** The section is a row of containers, each a row of entries that name their architecture at offset 28. */
    private static Set<String> cuda(ByteBuffer bytes) {
        Set<String> architectures = new HashSet<>();
        long at = 0;
        while (at + FATBIN_HEADER <= bytes.limit()) {
            if (bytes.getInt((int) at) != FATBIN_MAGIC) {
                at += Long.BYTES;
                continue;
            }
            long end = Math.min(bytes.limit(), at + FATBIN_HEADER + Integer.toUnsignedLong(bytes.getInt((int) at + 8)));
            long entry = at + FATBIN_HEADER;
            while (entry + ENTRY_HEADER <= end) {
                architectures.add(String.valueOf(bytes.getInt((int) entry + 28)));
                entry += Math.max(ENTRY_HEADER, bytes.getInt((int) entry + 4))
                        + Integer.toUnsignedLong(bytes.getInt((int) entry + 8));
            }
            at = end;
        }
        return architectures;
    }

    /** A compressed offload bundle shows no names, and then nothing is checked. */
    private static Set<String> amd(ByteBuffer bytes) {
        Set<String> architectures = new HashSet<>();
        for (int at = 0; at < bytes.limit() - AMD_NAME; at++) {
            if (bytes.getLong(at) == AMD_MARK) {
                Matcher name = AMD_TARGET.matcher(ISO_8859_1.decode(bytes.slice(at, AMD_NAME)));
                if (name.lookingAt()) {
                    architectures.add(name.group(1));
                }
            }
        }
        return architectures;
    }

    private static ByteBuffer map(Path file, ElfFile.Section section) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long start = Math.min(section.offset(), channel.size());
            long size = Math.min(Math.min(section.size(), Integer.MAX_VALUE), channel.size() - start);
            return channel.map(FileChannel.MapMode.READ_ONLY, start, size).order(ByteOrder.LITTLE_ENDIAN);
        }
    }
}
