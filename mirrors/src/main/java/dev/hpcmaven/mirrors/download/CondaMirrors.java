package dev.hpcmaven.mirrors.download;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The addresses at which this machine's conda client finds conda-forge. */
final class CondaMirrors {
    static final String CHANNEL = "conda-forge";

    /** A client lists each channel once for the platform and once for {@code noarch}. */
    private static final Pattern ADDRESS =
            Pattern.compile("\"((?:https?|file)://[^\"]*" + CHANNEL + "[^\"/]*)/noarch\"");

    private CondaMirrors() {}

    /** Empty where there is no client. Makes no connection. */
    static List<String> ofThisMachine() {
        // Where conda is a shell function, only these variables say where its program is.
        return Stream.of(System.getenv("MAMBA_EXE"), System.getenv("CONDA_EXE"), "micromamba", "mamba", "conda")
                .flatMap(Stream::ofNullable)
                .map(CondaMirrors::ask)
                .filter(addresses -> !addresses.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static List<String> ask(String client) {
        ProcessBuilder command = new ProcessBuilder(client, "info", "--json");
        command.environment().put("CONDA_CHANNELS", CHANNEL);
        return parse(Clients.ask(command));
    }

    static List<String> parse(String info) {
        return ADDRESS.matcher(info).results().map(it -> it.group(1)).distinct().toList();
    }
}
