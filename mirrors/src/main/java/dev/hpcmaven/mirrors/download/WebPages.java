package dev.hpcmaven.mirrors.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Recognises the login, error and consent pages that servers send with status 200 in place of a file. */
public final class WebPages {
    private static final int SNIFFED_BYTES = 4096;
    private static final Pattern START = Pattern.compile("(?is)\\uFEFF?(?>\\s+|<\\?xml.*?>|<!--.*?-->)*+"
            + "<(!doctype\\s+html|html|head|body|title|meta|script|iframe|center|div|h1|p|a|br)[\\s/>]");

    private WebPages() {}

    /** Judges by the content, since many servers call every file {@code text/html}. */
    public static boolean isHtml(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return isHtml(new String(in.readNBytes(SNIFFED_BYTES), UTF_8));
        }
    }

    public static boolean isHtml(String beginning) {
        return START.matcher(beginning).lookingAt();
    }
}
