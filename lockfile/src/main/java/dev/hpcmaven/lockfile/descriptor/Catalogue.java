package dev.hpcmaven.lockfile.descriptor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.toml.Element;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The descriptors that a stack can use: those in its package folders, of which earlier ones win, and then the externals
 * that the plugin ships. Each is read when first asked for. Safe for use by several threads.
 */
public final class Catalogue {
    private static final String FILE = "package.toml";
    private static final List<String> SHIPPED =
            List.of("clang", "cmake", "cuda", "gcc", "hip", "make", "perl", "pkg-config", "python", "rocm-smi-lib");

    private final Path stack;
    private final SortedMap<String, Path> folders = new TreeMap<>();
    private final Map<String, Optional<Descriptor>> loaded = new ConcurrentHashMap<>();
    private @Nullable List<Descriptor> providers;

    /** Takes {@code packageFolders} as relative to {@code stack}. */
    public Catalogue(Path stack, List<Path> packageFolders) {
        this.stack = stack;
        for (Path folder : packageFolders) {
            try (Stream<Path> children = Files.list(stack.resolve(folder))) {
                children.filter(child -> Files.isRegularFile(child.resolve(FILE)))
                        .map(child -> String.valueOf(child.getFileName()))
                        .forEach(name -> folders.putIfAbsent(name, folder.resolve(name)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The folder that descriptors' paths are relative to. */
    public Path stack() {
        return stack;
    }

    public SortedSet<String> names() {
        SortedSet<String> names = new TreeSet<>(folders.keySet());
        names.addAll(SHIPPED);
        return names;
    }

    public Optional<Descriptor> find(String name) {
        return loaded.computeIfAbsent(name, this::load);
    }

    /** Whether this is a package, or a virtual one that something provides. */
    public boolean knows(String name) {
        return folders.containsKey(name)
                || SHIPPED.contains(name)
                || !providersOf(name).isEmpty();
    }

    /** The packages that can stand for {@code virtual}, by name. */
    public List<Descriptor> providersOf(String virtual) {
        return allProviders().stream()
                .filter(provider -> provider.provides().stream()
                        .anyMatch(provided -> provided.value().name().equals(virtual)))
                .toList();
    }

    /** The sentence for a name that is neither a package nor provided by one. */
    public String unknown(String name) {
        SortedSet<String> known = names();
        allProviders()
                .forEach(it ->
                        it.provides().forEach(spec -> known.add(spec.value().name())));
        return Suggestions.unknown("package", name, known) + " If it is new, describe it in packages/" + name + "/"
                + FILE + ".";
    }

    private synchronized List<Descriptor> allProviders() {
        if (providers == null) {
            providers = names().stream()
                    .filter(this::mayProvide)
                    .flatMap(name -> find(name).stream())
                    .toList();
        }
        return providers;
    }

    /** Searching the text spares parsing thousands of descriptors that the stack never reaches. */
    private boolean mayProvide(String name) {
        Path folder = folders.get(name);
        try {
            return folder == null
                    || Files.readString(stack.resolve(folder).resolve(FILE), ISO_8859_1)
                            .contains("provides");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<Descriptor> load(String name) {
        Path folder = folders.get(name);
        if (folder != null) {
            Path file = folder.resolve(FILE);
            return Optional.of(DescriptorReader.read(TomlFiles.read(stack.resolve(file), file.toString()), folder));
        }
        if (!SHIPPED.contains(name)) {
            return Optional.empty();
        }
        try (InputStream in = Catalogue.class.getResourceAsStream("externals/" + name + ".toml")) {
            Element file = TomlFiles.parse(new String(in.readAllBytes(), UTF_8), "(built in) " + name + ".toml");
            return Optional.of(DescriptorReader.read(file, Path.of(name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
