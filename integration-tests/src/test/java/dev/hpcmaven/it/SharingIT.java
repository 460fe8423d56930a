package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several runs, and several people, in one prefix. */
class SharingIT {
    /** Answers as Lustre does without the mount option flock, in a folder apart from Maven's local repositories. */
    private static final String NO_LOCKS = """
            #include <errno.h>
            #include <stdio.h>
            #include <string.h>
            #include <sys/syscall.h>
            #include <unistd.h>
            static int on_lustre(int file) {
              char link[32], path[4096] = "";
              sprintf(link, "/proc/self/fd/%d", file);
              return readlink(link, path, sizeof path - 1) > 0 && strstr(path, FOLDER) && !strstr(path, "/repository/");
            }
            int fcntl(int file, int command, long argument) {
              if (command >= 5 && command <= 7 && on_lustre(file)) { errno = ENOSYS; return -1; }
              return syscall(SYS_fcntl, file, command, argument);
            }
            int fcntl64(int file, int command, long argument) { return fcntl(file, command, argument); }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoRunsInOnePrefixBuildAPackageOnce(boolean locks) throws Exception {
        Host one = Host.create(folder.resolve("one"));
        Host two = Host.create(folder.resolve("two"));
        Project first = Project.create(one, "stack", "specs = [\"top\"]\n")
                .script(
                        "low",
                        "",
                        "echo low >>" + folder + "/builds; until [ -e " + folder
                                + "/gate ]; do sleep 0.1; done; touch \"$PREFIX/f\"")
                .script("top", "depends = [\"low\"]", "echo top >>" + folder + "/builds; touch \"$PREFIX/f\"")
                .locked();
        Project second = first.on(two);
        if (!locks) {
            Files.writeString(
                    folder.resolve("lustre.c"), "#define FOLDER \"" + folder.toRealPath() + "\"\n" + NO_LOCKS);
            one.sh(folder, "cc -shared -fPIC lustre.c -o lustre.so").succeeds();
            Stream.of(one, two).forEach(host -> host.environment.put("LD_PRELOAD", folder + "/lustre.so"));
            assertThat(first.mvn("install").fails())
                    .contains("has no locks (Function not implemented)", "-Dhpc.locks=false");
            first.mvn("hpc:check", "hpc:tree", "hpc:plan").succeeds();
        }
        String[] install = {"install", "-Dhpc.prefix=" + folder.resolve("opt"), "-Dhpc.locks=" + locks};

        Host.Started early = one.startMvn(first.folder(), install);
        Eventually.until("the first run builds", () -> Files.exists(folder.resolve("builds")));
        Host.Started late = two.startMvn(second.folder(), install);
        Eventually.says(late, "Waiting for");
        Files.createFile(folder.resolve("gate"));
        Host.finish(early).succeeds();
        Host.finish(late).succeeds();

        assertThat(folder.resolve("builds")).hasContent("low\ntop");
        assertThat(second.done("present")).containsExactly("low", "top");
    }

    @Test
    void theClaimsOfARunThatDiedWithItsMachineDoNotCount() throws Exception {
        Host host = Host.create(folder);
        Project project = Project.create(host, "stack", "specs = [\"low\"]\n")
                .script("low", "", "touch \"$PREFIX/f\"")
                .locked();
        Path mark = Files.createDirectories(host.prefix().resolve(".run-0badcafe"));
        Files.writeString(
                mark.resolve("owner"),
                "admin's process 7 on "
                        + Files.readString(Path.of("/proc/sys/kernel/hostname")).strip());
        Files.createFile(mark.resolve("claim-everything"));

        project.mvn("install").succeeds();

        assertThat(mark).doesNotExist();
    }

    @Test
    void twoAdminsOfOneGroupShareAHomeAndAPrefix() throws Exception {
        Host.needs(System.getProperty("user.name").equals("root"), "root, for a second user");
        Host host = Host.create(folder);
        Project project = Project.create(host, "stack", "specs = [\"low\"]\n")
                .library("low")
                .library("top", "low")
                .locked();
        project.mvn("hpc:mirror", "-Dhpc.mirror=" + folder.resolve("mirror"), "-Dhpc.withMaven")
                .succeeds();
        project.sh(
                        "cd ..; rm -rf home repository; mv mirror/maven repository; chgrp -R 65534 .; chmod -R g+rwX .; find . -type d -exec chmod g+s {} +")
                .succeeds();
        List<String> asGroup = List.of("sh", "-c", "umask 002; exec \"$@\"", "sh");
        host.launcher = asGroup;
        project.mvn("-o", "install", "hpc:key").succeeds();

        project.edit("stack.toml", "\"low\"", "\"top\"");
        host.launcher = Stream.concat(
                        Stream.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"), asGroup.stream())
                .toList();
        project.mvn("-o", "hpc:lock").succeeds();
        project.mvn("-o", "install", "hpc:verify").succeeds();

        assertThat(project.reported("action")).isEqualTo(Map.of("low", "present", "top", "built"));
        assertThat(project.sh("find ../home ! -type l ! -perm -g+w ! -name 'signing-key*' ! -path '*/commands/*'")
                        .succeeds())
                .isEmpty();
    }
}
