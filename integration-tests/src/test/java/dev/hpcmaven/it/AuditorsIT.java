package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditorsIT {
    private static final String STACK = "-Dhpc.stack=site:stack:1.0.0";

    @TempDir
    Path folder;

    private static String audit(Host host, String... options) throws IOException {
        host.options.addAll(List.of(options));
        return host.mvn(host.folder, Host.PLUGIN + ":audit", STACK, "-Dhpc.sign", "-Dhpc.deployAudit")
                .succeeds();
    }

    private static String keyFile(String trustOption) {
        return trustOption.substring("-Dhpc.trust=".length());
    }

    @Test
    void anInstallNeedsEnoughOthersWhoGotTheSameBytes() throws Exception {
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            Host builder = nginx.client(folder.resolve("builder"));
            Project.create(builder, "stack", "specs = [\"one\", \"two\"]")
                    .script("one", "", "echo 1 >$PREFIX/one")
                    .script("two", "", "echo 2 >$PREFIX/two")
                    .locked()
                    .mvn("deploy")
                    .succeeds();
            String trust = builder.trustOption();
            Host auditor = nginx.client(folder.resolve("auditor"));
            Host user = nginx.client(folder.resolve("user"));
            String auditors = "-Dhpc.auditors=" + keyFile(trust) + "," + keyFile(auditor.trustOption());
            user.options.addAll(List.of(STACK, trust, auditors));
            String install = Host.PLUGIN + ":install";

            audit(builder);
            assertThat(audit(auditor, trust, "-Dhpc.packages=one")).contains("Published site:stack.audits-1.0.0-");
            assertThat(user.mvn(user.folder, install).fails())
                    .contains("two@1: 0 of 1; its builder's")
                    .doesNotContain("one@1:");
            assertThat(user.prefix()).doesNotExist();

            // The second statement of one auditor adds a bundle, and not a witness.
            auditor.options.remove("-Dhpc.packages=one");
            auditor.options.replaceAll(it -> it.replace("altDeployment", "altReleaseDeployment"));
            audit(auditor);
            assertThat(user.mvn(user.folder, install, "-Dhpc.minAudits=2").fails())
                    .contains("one@1: 1 of 2", "two@1: 1 of 2");
            assertThat(user.mvn(user.folder, install).succeeds()).contains("at least 1 of the auditors", "2 restored");

            for (Path statement : nginx.files("[^/]*\\.intoto\\.json")) {
                Files.writeString(statement, Files.readString(statement) + " ");
            }
            assertThat(user.mvn(user.folder, install).fails()).contains("one@1: 0 of 1", "Passed over");
        }
    }
}
