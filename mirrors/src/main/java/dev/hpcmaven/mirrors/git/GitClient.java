package dev.hpcmaven.mirrors.git;

import dev.hpcmaven.mirrors.Listener;
import dev.hpcmaven.mirrors.download.Http;
import dev.hpcmaven.mirrors.download.Network;
import dev.hpcmaven.mirrors.download.Patience;
import dev.hpcmaven.mirrors.download.Retries;
import dev.hpcmaven.mirrors.download.TransferException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;

/** Opens repositories by their URL. Thread-safe. */
final class GitClient {
    private final Network network;
    private final Listener listener;
    private final Patience patience;
    private final Http http;
    private final String sshProgram;

    GitClient(Network network, Listener listener, Patience patience, String sshProgram) {
        this.network = network;
        this.listener = listener;
        this.patience = patience;
        this.http = new Http(network, patience);
        this.sshProgram = sshProgram;
    }

    /** What is fetched goes into a new folder under {@code scratch}, until the repository is closed. */
    GitRepository open(String label, GitUrl url, Path scratch) throws IOException {
        NoGitSettings.install();
        GitUrl.Protocol protocol = url.protocol();
        if (protocol == GitUrl.Protocol.LOCAL) {
            return LocalRepository.open(url);
        }
        if (network.offline()) {
            throw TransferException.offline();
        }
        Path folder = scratch.resolve(UUID.randomUUID() + ".git");
        return new RemoteRepository(
                label,
                url,
                () -> switch (protocol) {
                    case HTTP -> new HttpChannel(http, url);
                    case SSH -> new SshChannel(sshProgram, patience, folder.resolve("ssh.log"));
                    default -> Channel.DIRECT;
                },
                folder,
                new Retries(patience, listener),
                listener);
    }
}
