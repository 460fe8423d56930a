package dev.hpcmaven.bundles.toolchain;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.lockfile.descriptor.Detection;
import dev.hpcmaven.lockfile.descriptor.Language;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.ArrayUtils;

/** What a build id says of the machine, asked by a script that any node can run. */
public final class ToolchainFacts {
    /** {@code reading} makes the fact from what the shell text printed. */
    private record Question(String subject, String shell, UnaryOperator<String> reading) {}

    private static final String SEPARATOR = "end-of-hpc-answer";

    private final List<Question> questions = new ArrayList<>();

    /** Asks about the externals among {@code used}. */
    public ToolchainFacts(BuildGraph graph, List<Instance> used) {
        questions.add(new Question("the architecture", "uname -m", String::strip));
        if (!graph.isPinned()) {
            questions.add(new Question("the C library", "getconf GNU_LIBC_VERSION", String::strip));
        }
        used.stream().filter(Instance::isExternal).forEach(it -> askAbout(it, graph.external(it)));
    }

    private void askAbout(Instance instance, External external) {
        Map<String, String> variables = new TreeMap<>(external.environment());
        String exports = Shell.exports(variables) + "PATH=$PATH:" + String.join(":", Shell.SYSTEM_PATH) + "\n";
        questions.add(new Question(
                instance.name() + "'s folder",
                "ls -d " + Shell.quote(external.prefix()) + " 2>/dev/null",
                String::strip));
        instance.descriptor().search().map(Detection::version).ifPresent(probe -> {
            StringBuilder shell = new StringBuilder(exports);
            if (!probe.run().isEmpty()) {
                List<String> words = new ArrayList<>(probe.run());
                words.set(0, String.valueOf(external.commands().get(words.get(0))));
                shell.append(Shell.command(words) + "\n");
            }
            probe.files()
                    .forEach(file ->
                            shell.append("cat " + Shell.quote(external.prefix().resolve(file)) + "\n"));
            questions.add(new Question(
                    instance.name(),
                    shell.toString(),
                    text -> probe.versionIn(text).orElse("")));
        });
        if (!external.libc().isEmpty()) {
            // A later install compares the whole output, and the macros come in no fixed order.
            questions.add(new Question(
                    instance.name() + "'s C library",
                    exports + Shell.command(Sysroot.question(external.commands())) + " | grep __GLIBC_MINOR__",
                    Sysroot::answer));
        }
        if (!external.triple().isEmpty()) {
            questions.add(new Question(
                    instance.name() + "'s target",
                    exports + Shell.quote(String.valueOf(external.commands().get(Language.C.command())))
                            + " -dumpmachine 2>/dev/null",
                    String::strip));
        }
    }

    /** A script that always succeeds, and prints the answers. */
    public String script() {
        return questions.stream()
                .map(question -> "(\n" + question.shell() + "\n) 2>&1; echo " + SEPARATOR + "\n")
                .collect(joining(
                        "", Shell.exports(Map.of("LC_ALL", "C", "PATH", String.join(":", Shell.SYSTEM_PATH))), ""));
    }

    /** A line for each fact on which two runs of the script disagree. */
    public List<String> differences(String here, String there) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < questions.size(); i++) {
            String expected = answer(here, i);
            String found = answer(there, i);
            if (!expected.equals(found)) {
                lines.add(questions.get(i).subject() + ": expected " + expected + ", found " + found);
            }
        }
        return lines;
    }

    private String answer(String output, int question) {
        String fact = questions.get(question).reading().apply(ArrayUtils.get(output.split(SEPARATOR), question, ""));
        return fact.isEmpty() ? "none" : fact;
    }
}
