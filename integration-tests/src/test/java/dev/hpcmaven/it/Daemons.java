package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The servers of a script in {@code .ci}, which takes a folder and free ports, and runs until its input ends. */
record Daemons(Process process, List<Integer> ports) implements AutoCloseable {
    static Daemons start(String script, Path folder, int count) throws Exception {
        List<ServerSocket> free = new ArrayList<>();
        while (free.size() < count) {
            free.add(new ServerSocket(0, 0, InetAddress.getLoopbackAddress()));
        }
        List<String> command =
                new ArrayList<>(List.of(Host.CHECKOUT.resolve(".ci/" + script).toString(), folder.toString()));
        for (ServerSocket socket : free) {
            command.add("" + socket.getLocalPort());
            socket.close();
        }
        Path output = Files.createDirectories(folder).resolve("output");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        Eventually.until(script + " is up", () -> {
            assertThat(process.isAlive()).as(Files.readString(output)).isTrue();
            return Files.exists(folder.resolve("ready"));
        });
        return new Daemons(
                process, free.stream().map(ServerSocket::getLocalPort).toList());
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }
}
