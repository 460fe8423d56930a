package dev.hpcmaven.bundles;

import org.apache.commons.text.StringEscapeUtils;

/** Writes the POMs that the plugin generates. Any text stays text. */
public final class Xml {
    private Xml() {}

    public static String text(String tag, String text) {
        return "<" + tag + ">" + StringEscapeUtils.escapeXml10(text) + "</" + tag + ">\n";
    }

    /** An element around children that {@link #text} or this made; nothing if there are none. */
    public static String element(String tag, String... children) {
        String content = String.join("", children);
        return content.isEmpty() ? "" : "<" + tag + ">\n" + content.indent(2) + "</" + tag + ">\n";
    }

    public static String coordinates(String group, String name, String version) {
        return text("groupId", group) + text("artifactId", name) + text("version", version);
    }

    public static String pom(String comment, String... children) {
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- " + comment + " -->\n"
                + "<project xmlns=\"http://maven.apache.org/POM/4.0.0\">\n"
                + (text("modelVersion", "4.0.0") + String.join("", children)).indent(2)
                + "</project>\n";
    }
}
