package dev.hpcmaven.bundles.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A build's output, and the lines of it that explain a failure. */
record BuildLog(Path file) {
    private static final int SHOWN_LINES = 25;
    private static final int SEARCHED_BYTES = 4 << 20;
    private static final int CONTEXT_LINES = 3;
    private static final Pattern ERROR = Pattern.compile(
            "(?i)\\berror( \\w+)?:|: error\\b|^CMake Error|undefined reference|cannot find -l|: not found$"
                    + "|No rule to make target");
    private static final Pattern CONTEXT = Pattern.compile("\\s.*|.*: note: .*");

    void append(String line) throws IOException {
        Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    long size() throws IOException {
        return Files.size(file);
    }

    /** Of the output after {@code start}: the first errors with their source lines, or else the last lines. */
    List<String> explain(long start) throws IOException {
        List<String> lines = lines(Math.max(start, size() - SEARCHED_BYTES));
        List<String> errors = new ArrayList<>();
        int context = 0;
        for (String line : lines) {
            if (ERROR.matcher(line).find()) {
                errors.add(line);
                context = CONTEXT_LINES;
            } else if (context > 0 && CONTEXT.matcher(line).matches()) {
                errors.add(line);
                context--;
            } else {
                context = 0;
            }
        }
        if (errors.isEmpty()) {
            return lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size());
        }
        String last = lines.get(lines.size() - 1);
        return Stream.concat(errors.stream().limit(SHOWN_LINES), Stream.of(last).filter(it -> !errors.contains(it)))
                .toList();
    }

    /** The latest line, as a sign of life. */
    String latest() throws IOException {
        List<String> lines = lines(Math.max(0, size() - 8192));
        return lines.isEmpty() ? "" : lines.get(lines.size() - 1).strip();
    }

    private List<String> lines(long start) throws IOException {
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            return new String(Channels.newInputStream(channel.position(start)).readNBytes(SEARCHED_BYTES), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .toList();
        }
    }
}
