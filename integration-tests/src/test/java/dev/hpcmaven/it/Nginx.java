package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A release repository on loopback: WebDAV, basic authentication, and no overwrites. */
final class Nginx implements AutoCloseable {
    final Path root;
    final String url;
    private final Path settings;
    private final Process process;

    Nginx(Path folder) throws Exception {
        this(folder, "");
    }

    /** With a further directive for the files. */
    Nginx(Path folder, String rule) throws Exception {
        Host.needs("nginx");
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        this.root = folder.resolve("root");
        this.url = "http://127.0.0.1:" + port + "/";
        this.settings = folder.resolve("settings.xml");
        this.process = new ProcessBuilder(
                        Host.CHECKOUT.resolve(".ci/repository").toString(), folder.toString(), "" + port, rule)
                .redirectErrorStream(true)
                .redirectOutput(
                        Files.createDirectories(folder).resolve("output").toFile())
                .start();
        while (!Files.exists(folder.resolve("nginx.pid"))) {
            assertThat(process.isAlive())
                    .as(Files.readString(folder.resolve("output")))
                    .isTrue();
            Thread.sleep(20);
        }
    }

    /** A new host that has the password, reads bundles from here and deploys to here. */
    Host client(Path folder) throws IOException {
        Host host = Host.create(folder);
        host.options.addAll(List.of(
                "-s", settings.toString(), "-Dhpc.repository=site::" + url, "-DaltDeploymentRepository=site::" + url));
        return host;
    }

    /** The files whose paths match. */
    List<Path> files(String pattern) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> file.toString().matches(".*/" + pattern))
                    .sorted()
                    .toList();
        }
    }

    Path file(String pattern) throws IOException {
        assertThat(files(pattern)).hasSize(1);
        return files(pattern).get(0);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
