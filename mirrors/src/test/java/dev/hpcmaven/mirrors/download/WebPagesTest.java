package dev.hpcmaven.mirrors.download;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebPagesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE html>",
                "\uFEFF\r\n <HTML lang=en>",
                "<?xml version='1.0'?>\n<!-- gate -->\n<html>",
                "<h1>Gone</h1>"
            })
    void recognisesPages(String start) {
        assertThat(WebPages.isHtml(start)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--- a/index.html\n+<html>", "<?xml version='1.0'?><project>", "html/\0\0\0"})
    void leavesOtherFilesAlone(String start) {
        assertThat(WebPages.isHtml(start)).isFalse();
    }
}
