package dev.hpcmaven.lockfile.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.lockfile.Project;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksumsTest {
    private static final String URL = "https://example.org/a";

    private Project project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder).stack("specs = ['a']");
        project.shelf.content.put(URL, "source");
        project.shelf.downloads = folder;
    }

    private Project describe(String checksum) {
        return project.add("a", "", "versions.1 = { urls = '" + URL + "', checksum = '" + checksum + "' }");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MD5", "SHA-1", "SHA-224", "SHA-384", "SHA-512"})
    void theFileThatHasItIsPinnedByItsSha256(String algorithm) {
        describe(new DigestUtils(algorithm).digestAsHex("source").toUpperCase(Locale.ROOT))
                .relock();

        assertThat(project.lock().node("a").inputs().get(0).pin().sha256()).isEqualTo(DigestUtils.sha256Hex("source"));
    }

    @Test
    void anotherFileIsRefusedWithBothDigests() {
        assertThat(Project.refusal(describe("0".repeat(32))::relock))
                .contains("package.toml:1", URL, "MD5 " + "0".repeat(32), DigestUtils.md5Hex("source"));
    }

    @Test
    void aNewOneMakesTheLockStaleAndIsCheckedAgainstThePin() {
        describe(DigestUtils.md5Hex("source")).relock();
        describe(DigestUtils.md5Hex("newer"));
        project.shelf.content.put(URL, "newer");

        assertThat(Project.refusal(() -> LockedStack.open(project.folder, project.parents)))
                .contains("hpc:lock");
        assertThat(Project.refusal(project::relock)).contains("-Dhpc.update=a");
        project.relock("a");
        assertThat(project.lock().node("a").inputs().get(0).pin().sha256()).isEqualTo(DigestUtils.sha256Hex("newer"));
    }

    @Test
    void whatIsNoDigestIsRefused() {
        assertThat(Project.refusal(describe("abc")::relock)).contains("MD5, SHA-1 or SHA-2", "3 characters");
    }
}
