package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real Apache behind a real proxy, and a site that has no network at all. */
class NetworksIT {
    @TempDir
    Path folder;

    private Host client(String name, Daemons servers) throws IOException {
        String repository = "site::https://127.0.0.2:" + servers.ports().get(0) + "/";
        Host host = Host.create(folder.resolve(name));
        host.options.addAll(List.of(
                "-s",
                folder + "/server/settings.xml",
                "-Dhpc.repository=" + repository,
                "-DaltDeploymentRepository=" + repository));
        host.environment.put(
                "https_proxy",
                "http://passer:by-loopback@127.0.0.1:" + servers.ports().get(1));
        host.environment.put("no_proxy", "example.org");
        return host;
    }

    private void trustAuthority(Host host) {
        host.environment.merge("MAVEN_OPTS", " -Djavax.net.ssl.trustStore=" + folder + "/cacerts", String::concat);
    }

    private long proxied() throws IOException {
        return Files.readAllLines(folder.resolve("server/proxy.log")).stream()
                .filter(line -> line.contains("CONNECT 127.0.0.2"))
                .count();
    }

    @Test
    void aStackIsDeployedInstalledAndAuditedOverTlsThroughAProxy() throws Exception {
        Host.needs("apache2", "tinyproxy", "openssl");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        try (Daemons servers = Daemons.start("webdav", folder.resolve("server"), 2)) {
            Host publisher = client("publisher", servers);
            Project project = Project.create(publisher, "stack", "specs = ['one']")
                    .library("one")
                    .locked();

            String advice = project.mvn("deploy").fails();
            List<String> commands = advice.lines()
                    .map(line -> line.replaceFirst("^\\[ERROR]\\s+", ""))
                    .filter(line -> line.matches("(cp|keytool) .*"))
                    .distinct()
                    .toList();
            project.sh("HOME=" + folder + "\n"
                            + String.join("\n", commands).replace("AUTHORITY.pem", "~/server/authority.pem -noprompt"))
                    .succeeds();
            trustAuthority(publisher);
            project.mvn("deploy", "-Dhpc.deploySources").succeeds();
            assertThat(Files.readString(folder.resolve("server/access.log"))).containsPattern("GET .*tar.zst 403");

            Host user = client("user", servers);
            trustAuthority(user);
            user.options.addAll(List.of("-Dhpc.stack=site:stack:1.0.0", publisher.trustOption()));
            long before = proxied();
            user.mvn(user.folder, Host.PLUGIN + ":install").succeeds();
            assertThat(new Project(user, user.folder).activated("one")).startsWith("1 ");
            assertThat(user.mvn(user.folder, Host.PLUGIN + ":audit").succeeds()).contains("one@1.0: identical");
            assertThat(proxied()).isGreaterThan(before);

            before = proxied();
            user.environment.put("no_proxy", "example.org, 127.0.0.0/8");
            assertThat(user.mvn(user.folder, Host.PLUGIN + ":install", "-Dhpc.stack=site:other:1")
                            .fails())
                    .contains("is not published", "answered 403");
            assertThat(proxied()).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            client_max_body_size 100;              | limits the size of uploads
            if ($request_method = PUT) { return 400; } | files that end in .tar.zst
            """)
    void aRepositoryThatRefusesBundlesIsToldWhatToAllow(String rule, String advice) throws Exception {
        try (Nginx nginx = new Nginx(folder.resolve("nginx"), rule)) {
            Project project = Project.create(nginx.client(folder.resolve("publisher")), "stack", "specs = ['one']")
                    .script("one", "languages = []", "touch $PREFIX/f")
                    .locked();

            assertThat(project.mvn("deploy").fails()).contains(advice);
            assertThat(nginx.files("stack-manifest.*")).isEmpty();
        }
    }

    @Test
    void aMirrorOfEverythingIsAskedForBundlesInCentralsPlace() throws IOException {
        Path published = folder.resolve("published");
        Host publisher = Host.create(folder.resolve("publisher"));
        Project project = Project.create(publisher, "stack", "specs = ['one']")
                .script("one", "languages = []", "touch $PREFIX/f")
                .locked();
        project.mvn("deploy", "hpc:key", "-DaltDeploymentRepository=site::" + published.toUri())
                .succeeds();
        Project user = project.on(Host.create(folder.resolve("user")));
        user.write("settings.xml", """
                <settings><mirrors><mirror>
                  <id>central</id><mirrorOf>*</mirrorOf><url>%s</url>
                </mirror></mirrors></settings>
                """.formatted(published.toUri()));

        user.mvn("install", "-s", "settings.xml").succeeds();

        assertThat(user.done("restored")).containsExactly("one");
    }

    @Test
    void aMirrorCarriesTheBundlesOfAnExtendedStack() throws IOException {
        String repository = "site::" + folder.resolve("published").toUri();
        Host publisher = Host.create(folder.resolve("publisher"));
        Project.create(publisher, "base", "specs = ['one']")
                .library("one")
                .locked()
                .mvn("deploy", "-DaltDeploymentRepository=" + repository, "-Dhpc.deploySources")
                .succeeds();
        Host outside = Host.create(folder.resolve("outside"));
        outside.options.addAll(List.of("-Dhpc.repository=" + repository, publisher.trustOption()));
        Project project = Project.create(outside, "stack", "extends = ['site:base:1.0.0']\nspecs = ['two']")
                .library("two", "one")
                .locked();
        String mirror = "-Dhpc.mirror=" + folder.resolve("mirror");

        project.mvn("hpc:mirror", mirror).succeeds();

        Project inside = project.on(Host.create(folder.resolve("inside")));
        inside.mvn("-o", "install", mirror).succeeds();
        assertThat(inside.done("restored")).containsExactly("one");
        assertThat(inside.activated("two")).startsWith("2 ");
    }
}
