package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.spec.Condition;
import dev.hpcmaven.lockfile.spec.Version;
import dev.hpcmaven.lockfile.spec.VersionRange;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads an entry of {@code [variants]}. */
final class VariantReader {
    private final Set<String> versions;

    VariantReader(Set<String> versions) {
        this.versions = versions;
    }

    Variant read(String name, Element table, Condition when) {
        table.allow(
                "default",
                "default_for",
                "values",
                "multi",
                "sticky",
                "when",
                "unless",
                "when_any",
                "unless_any",
                "description");
        if (!name.matches("\\w[\\w-]*") || name.equals("target") || name.equals("platform")) {
            throw table.error("a spec could not name this variant. Use letters, digits, dashes and underscores, and"
                    + " neither \"target\" nor \"platform\".");
        }
        Element initial = table.get("default");
        List<String> values =
                table.list("values").stream().map(VariantReader::value).toList();
        Variant.Type type;
        if (table.flag("multi", false)) {
            type = Variant.Type.MULTI;
        } else if (initial.isBoolean()) {
            type = Variant.Type.SWITCH;
            values = List.of("true", "false");
        } else {
            type = initial.isInteger() ? Variant.Type.INTEGER : Variant.Type.TEXT;
        }
        SortedSet<String> defaults =
                initial.list().stream().map(VariantReader::value).collect(Collectors.toCollection(TreeSet::new));
        Variant plain = new Variant(name, type, defaults, values, when);
        check(plain, defaults, initial);
        return new Variant(name, type, defaults, values, when, byVersion(plain, table), table.flag("sticky", false));
    }

    private Map<VersionRange, String> byVersion(Variant variant, Element table) {
        Map<VersionRange, String> defaults = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        table.entries("default_for").forEach((key, value) -> {
            if (variant.type() == Variant.Type.MULTI || !key.startsWith("@")) {
                throw value.error("expected versions such as \"@:4\", for a variant that takes one value.");
            }
            check(variant, Set.of(value(value)), value);
            VersionRange range = value.at().locate(() -> VersionRange.parse(key.substring(1)));
            for (String version : versions) {
                if (range.contains(value.at().locate(() -> Version.parse(version))) && !taken.add(version)) {
                    throw value.error("version " + version + " has two defaults. Make the ranges exclude each other.");
                }
            }
            defaults.put(range, value(value));
        });
        return defaults;
    }

    private static void check(Variant variant, Set<String> values, Element element) {
        variant.objection(values).ifPresent(problem -> {
            throw element.error(problem);
        });
    }

    private static String value(Element value) {
        if (value.scalar().matches("(?s).*[,'].*")) {
            throw value.error("a variant's value cannot hold a comma or an apostrophe. For several values, write a"
                    + " list and multi = true.");
        }
        return value.scalar();
    }
}
