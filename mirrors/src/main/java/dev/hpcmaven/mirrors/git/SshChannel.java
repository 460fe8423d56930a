package dev.hpcmaven.mirrors.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.mirrors.download.Patience;
import dev.hpcmaven.mirrors.download.TransferException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.RemoteSession;
import org.eclipse.jgit.transport.RemoteSession2;
import org.eclipse.jgit.transport.SshSessionFactory;
import org.eclipse.jgit.transport.SshTransport;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/** Runs the machine's {@code ssh}, so that keys, agents, jump hosts and Kerberos work as they do for the user. */
final class SshChannel extends SshSessionFactory implements Channel {
    private static final int KEEP_ALIVES = 4;
    /** These reach a shell if the user's configuration has a ProxyCommand, and they may come from a .gitmodules. */
    private static final Pattern DESTINATION = Pattern.compile("\\w[\\w.+@-]*|(\\w[\\w.+@-]*@)?\\[[\\p{XDigit}:.]+]");

    private static final Pattern PASSING_FAULT =
            Pattern.compile("timed out|not responding|Connection (refused|reset|closed)|Broken pipe");
    private static final Pattern CHATTER = Pattern.compile("Warning: Permanently added.*|Killed by signal.*|\\s*");

    private final String program;
    private final Patience patience;
    private final Path errors;
    private @Nullable Process process;
    private @Nullable TransferException refusal;

    /** Takes the shell text that starts ssh, and a file for ssh's messages. */
    SshChannel(String program, Patience patience, Path errors) {
        this.program = program;
        this.patience = patience;
        this.errors = errors;
    }

    @Override
    public void attachTo(Transport transport) {
        ((SshTransport) transport).setSshSessionFactory(this);
    }

    @Override
    public String getType() {
        return "ssh program";
    }

    @Override
    public RemoteSession getSession(URIish uri, CredentialsProvider unused, FS fs, int timeout) {
        return new RemoteSession2() {
            @Override
            public Process exec(String command, int seconds) throws IOException {
                return start(uri, command, Map.of());
            }

            @Override
            public Process exec(String command, Map<String, String> environment, int seconds) throws IOException {
                return start(uri, command, environment);
            }

            @Override
            public void disconnect() {
                close();
            }
        };
    }

    @Override
    public Optional<TransferException> failure() throws IOException {
        if (process == null) {
            return Optional.ofNullable(refusal);
        }
        String said = new String(Files.readAllBytes(errors), UTF_8)
                .lines()
                .filter(CHATTER.asMatchPredicate().negate())
                .collect(joining(" "));
        if (said.isEmpty()) {
            return Optional.empty();
        }
        if (PASSING_FAULT.matcher(said).find()) {
            return Optional.of(new TransferException(TransferException.Kind.TEMPORARY, said));
        }
        boolean wantsInput = said.contains("Host key verification failed") || said.contains("Permission denied (");
        return Optional.of(GitFailures.explain(said
                + (wantsInput
                        ? " ssh may ask no questions here: connect once by hand, and give the key to ssh-agent"
                        : "")));
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroy();
        }
    }

    private Process start(URIish uri, String remoteCommand, Map<String, String> environment) throws IOException {
        String destination = (uri.getUser() == null ? "" : uri.getUser() + "@") + uri.getHost();
        if (!DESTINATION.matcher(destination).matches()) {
            refusal = TransferException.permanent("'" + destination + "' is not a plain user and host name");
            throw refusal;
        }
        List<String> options = new ArrayList<>(List.of(
                "BatchMode=yes",
                "ConnectTimeout=" + Math.max(1, patience.connect().toSeconds()),
                "ServerAliveInterval=" + Math.max(1, patience.stall().toSeconds() / KEEP_ALIVES),
                "ServerAliveCountMax=" + KEEP_ALIVES));
        environment.keySet().forEach(name -> options.add("SendEnv=" + name));
        if (uri.getPort() > 0) {
            options.add("Port=" + uri.getPort());
        }
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", program + " \"$@\"", "sh", "-T"));
        options.forEach(option -> command.add("-o" + option));
        command.addAll(List.of("--", destination.replaceAll("[\\[\\]]", ""), remoteCommand));
        ProcessBuilder ssh = new ProcessBuilder(command).redirectError(errors.toFile());
        ssh.environment().putAll(environment);
        process = ssh.start();
        return process;
    }
}
