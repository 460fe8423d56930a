package dev.hpcmaven.importers;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;

/** Reads the tables of facts that lie beside a class. */
public final class Tables {
    private Tables() {}

    /** The entries of {@code NAME.properties}. */
    public static Map<String, String> load(Class<?> owner, String name) {
        try (InputStream file = requireNonNull(owner.getResourceAsStream(name + ".properties"))) {
            Properties table = new Properties();
            table.load(file);
            return table.stringPropertyNames().stream().collect(toMap(key -> key, table::getProperty));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
