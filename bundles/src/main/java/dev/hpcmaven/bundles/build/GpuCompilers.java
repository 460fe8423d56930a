package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.process.Probes;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.mirrors.Listener;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The variables that nvcc and hipcc need in order to give the same bytes in any work folder. */
final class GpuCompilers {
    /** nvcc otherwise embeds a temporary file's name and a hash of the source's path. These are not documented. */
    private static final List<String> NVCC_FLAGS = List.of(
            "--objdir-as-tempdir",
            "-Xcudafe",
            "--orig_src_path_name=source",
            "-Xcicc",
            "--orig_src_path_name",
            "-Xcicc",
            "source");

    private GpuCompilers() {}

    static Map<String, String> variables(Root root, Instance external, Listener listener) throws IOException {
        Set<String> commands = root.graph().external(external).commands().keySet();
        Map<String, String> variables = new TreeMap<>();
        if (commands.contains("nvcc")) {
            String nvcc = root.command(external, "nvcc");
            variables.put("CUDACXX", nvcc);
            if (takesFlags(
                    nvcc,
                    root.path().resolve("build").resolve("nvcc-" + root.graph().id(external)))) {
                variables.put("NVCC_APPEND_FLAGS", String.join(" ", NVCC_FLAGS));
            } else {
                listener.warn(external + " does not take the options that make its output repeatable, so bundles with"
                        + " CUDA kernels may differ from build to build.");
            }
        }
        if (commands.contains("hipcc")) {
            // Where nvcc is installed too, hipcc would choose it.
            variables.put("HIP_PLATFORM", "amd");
            variables.put("HIPCC_COMPILE_FLAGS_APPEND", String.join(" ", CompilerWrappers.prefixMaps(root)));
        }
        return variables;
    }

    private static boolean takesFlags(String nvcc, Path folder) throws IOException {
        Path source = folder.resolve("probe.cu");
        AtomicFiles.writeString(source, "__global__ void probe() {}\n");
        List<String> command = new ArrayList<>(List.of(nvcc, "-c", source.toString(), "-o", folder + "/probe.o"));
        command.addAll(NVCC_FLAGS);
        return Probes.output(command).isPresent();
    }
}
