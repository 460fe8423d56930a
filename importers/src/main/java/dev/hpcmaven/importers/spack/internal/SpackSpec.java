package dev.hpcmaven.importers.spack.internal;

import dev.hpcmaven.importers.python.PyException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One node of a spec as Spack writes it, which allows more than a descriptor does.
 *
 * @param edge {@code ^} or {@code %} before it; empty for the first
 * @param settings a switch is {@code true} or {@code false}
 * @param propagated the keys of the settings that hold for dependencies too
 * @param virtuals those for which it stands
 */
public record SpackSpec(
        String edge,
        String name,
        String versions,
        Map<String, String> settings,
        Set<String> propagated,
        List<String> virtuals) {
    private static final Pattern TOKEN = Pattern.compile("\\s*(?:"
            + "(?<edge>\\^|%%?)\\s*(?:\\[(?<attributes>[^]]*)]\\s*|(?<virtuals>[\\w,-]+)=(?=[a-z]))?(?<to>\\w[\\w.-]*)"
            + "|@\\s*(?<versions>[\\w.:=-]+(?:\\s*,\\s*[\\w.:=-]+)*)"
            + "|(?<sign>\\+\\+?|~~?|--?)\\s*(?<switch>\\w[\\w.-]*)"
            + "|(?<key>\\w[\\w.-]*)\\s*:?=(?<twice>=)?\\s*(?:'(?<single>[^']*)'|\"(?<double>[^\"]*)\"|(?<value>[^\\s^%]+))"
            + "|(?<name>\\w[\\w.-]*))\\s*");

    private static final Pattern VIRTUALS = Pattern.compile("virtuals=([\\w,-]+)");
    private static final Pattern SPACE = Pattern.compile("\\s");
    private static final Pattern BARE = Pattern.compile("[^\\s^%'\"=][^\\s^%'\"]*");
    private static final Set<String> UNSUPPORTED = Set.of("patches", "os", "arch", "ldlibs", "commit");

    /** Variants that an imported dependency no longer has. */
    private static final Set<String> FIXED = Set.of("build_system", "generator", "ipo");

    public SpackSpec(String edge, String name, String versions, Map<String, String> settings) {
        this(edge, name, versions, settings, new HashSet<>(), List.of());
    }

    /** The first node is the one that the text is about. */
    public static List<SpackSpec> parse(String text) {
        List<SpackSpec> nodes = new ArrayList<>(List.of(new SpackSpec("", "", "", new LinkedHashMap<>())));
        Matcher token = TOKEN.matcher(text.strip());
        for (int at = 0; at < text.strip().length(); at = token.end()) {
            if (!token.region(at, text.strip().length()).lookingAt()
                    || Objects.toString(token.group("attributes"), "").contains("when=")) {
                throw PyException.unsupported("this spec's syntax");
            }
            SpackSpec last = nodes.get(nodes.size() - 1);
            if (token.group("edge") != null) {
                nodes.add(new SpackSpec(
                        token.group("edge").substring(0, 1),
                        token.group("to"),
                        "",
                        new LinkedHashMap<>(),
                        new HashSet<>(),
                        virtuals(token)));
            } else if (token.group("versions") != null) {
                // Before Spack 1.0, what followed a compiler's version was about the package again.
                int owner = last.versions.isEmpty() ? nodes.size() - 1 : 0;
                SpackSpec node = nodes.get(owner);
                nodes.set(
                        owner,
                        new SpackSpec(
                                node.edge,
                                node.name,
                                SPACE.matcher(token.group("versions")).replaceAll(""),
                                node.settings,
                                node.propagated,
                                node.virtuals));
            } else if (token.group("sign") != null) {
                last.settings.put(
                        token.group("switch"),
                        String.valueOf(token.group("sign").startsWith("+")));
                if (token.group("sign").length() == 2) {
                    last.propagated.add(token.group("switch"));
                }
            } else if (token.group("key") != null) {
                String value = Stream.of("single", "double", "value")
                        .map(token::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow();
                last.settings.merge(token.group("key"), normal(value), (one, other) -> one + "," + other);
                if (token.group("twice") != null) {
                    last.propagated.add(token.group("key"));
                }
            } else if (at == 0) {
                nodes.set(0, new SpackSpec("", token.group("name"), "", last.settings));
            } else {
                throw PyException.unsupported("this spec's syntax");
            }
        }
        return nodes;
    }

    private static List<String> virtuals(Matcher edge) {
        return Stream.concat(
                        Stream.ofNullable(edge.group("virtuals")),
                        VIRTUALS.matcher(Objects.toString(edge.group("attributes"), ""))
                                .results()
                                .map(it -> it.group(1)))
                .flatMap(names -> Stream.of(names.split(",")))
                .map(Names::ofPackage)
                .sorted()
                .toList();
    }

    public static String normal(String value) {
        return value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")
                ? value.toLowerCase(Locale.ROOT)
                : value;
    }

    public static String setting(String name, String value) {
        return switch (value) {
            case "true" -> "+" + name;
            case "false" -> "~" + name;
            default -> name + "=" + (BARE.matcher(value).matches() ? value : "'" + value + "'");
        };
    }

    /** As a descriptor writes another package. The machine's own have no variants to ask for. */
    public String asDependency() {
        String own = Names.ofPackage(name);
        boolean external = Names.isExternal(own);
        StringBuilder text =
                new StringBuilder(own + (versions.isEmpty() || versions.equals(":") ? "" : "@" + versions));
        settings.forEach((key, value) -> {
            if (UNSUPPORTED.contains(key) || key.endsWith("flags") || value.equals("*")) {
                throw PyException.unsupported(key + "= on a dependency");
            } else if (!external
                    && !FIXED.contains(key)
                    && !(Names.USUAL_ARCHITECTURES.containsKey(key)
                            && (value.equals("none") || value.equals("auto")))) {
                text.append(" ").append(setting(key, value));
            }
        });
        return text.toString();
    }
}
