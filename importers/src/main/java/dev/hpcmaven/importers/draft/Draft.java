package dev.hpcmaven.importers.draft;

import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.internal.FixUpOutcome;
import dev.hpcmaven.lockfile.descriptor.Leftover;
import dev.hpcmaven.lockfile.toml.Element;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** What a format has made of one package's recipes. For one thread. */
public final class Draft {
    private static final int NOTICE_WIDTH = 100;

    private final String name;
    private final List<FixUpOutcome> fixUps = new ArrayList<>();
    private final Map<Key, Map<String, Value>> values = new EnumMap<>(Key.class);
    private final Set<String> notice = new LinkedHashSet<>();
    private final Set<Leftover> leftovers = new LinkedHashSet<>();
    private final Map<String, Leftover> failures = new HashMap<>();
    private final SortedMap<String, Path> files = new TreeMap<>();
    private final Map<String, SortedSet<String>> missing = new HashMap<>();

    public Draft(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    public void set(Key key, Value value) {
        put(key, key.name, value);
    }

    /** Sets one entry of a table such as {@link Key#VERSIONS}. */
    public void put(Key table, String key, Value value) {
        values.computeIfAbsent(table, any -> new LinkedHashMap<>()).put(key, value);
    }

    /** Adds to the end of a list. */
    public void add(Key key, Value value) {
        add(key, key.name, value);
    }

    /** Adds to the list under one key of a table such as {@link Key#ENV}. */
    public void add(Key table, String key, Value value) {
        Value before = get(table).get(key);
        List<Value> items = new ArrayList<>(
                before instanceof Value.Items list
                        ? list.items()
                        : Stream.ofNullable(before).toList());
        items.add(value);
        put(table, key, new Value.Items(items));
    }

    /** Takes these places from another descriptor. Its conflicts are added, and all else replaces what is there. */
    public void take(Element descriptor, Set<Key> keys) {
        for (Key key : keys) {
            DraftElements.entries(descriptor, key).forEach((name, value) -> {
                if (key == Key.CONFLICTS && value instanceof Value.Items list) {
                    list.items().forEach(item -> add(key, item));
                } else {
                    put(key, name, value);
                }
            });
        }
    }

    /** Keeps a block of the original's text, such as its licence notice, as a comment at the top. */
    public void notice(String text) {
        if (!text.isBlank()) {
            notice.add(text.strip());
        }
    }

    /** Records something that affects the builds under {@code when} and did not come across. */
    public void leftover(Recipe recipe, int line, String reason, When when) {
        Leftover leftover = new Leftover(recipe.shownAs(), line, reason);
        leftovers.add(leftover);
        Value entry = Value.table("file", leftover.file())
                .with("line", Value.of(line))
                .with("reason", reason)
                .when(when);
        if (!(get(Key.LEFTOVERS).get(Key.LEFTOVERS.name) instanceof Value.Items known
                && known.items().contains(entry))) {
            add(Key.LEFTOVERS, entry);
        }
    }

    /** Records what became of an entry of the package's fix-up. The descriptor says what those do that apply. */
    public void fixUp(FixUpOutcome outcome) {
        fixUps.add(outcome);
        if (outcome.applied()) {
            notice(WordUtils.wrap(StringUtils.capitalize(outcome.toString()), NOTICE_WIDTH));
        }
    }

    public List<FixUpOutcome> fixUps() {
        return fixUps;
    }

    /** Records that one of several recipes contributes nothing. */
    public void fail(Recipe recipe, RecipeException cause) {
        failures.put(recipe.shownAs(), cause.in(recipe.shownAs()));
    }

    /**
     * Has a file, such as a patch, copied beside the descriptor. One that is absent is reported as missing.
     *
     * @param path relative to the recipe
     * @return its path relative to the descriptor
     */
    public String bring(Recipe recipe, String path) {
        Path from = recipe.folder().resolve(path).normalize();
        Path inside = from.startsWith(recipe.folder()) ? recipe.folder().relativize(from) : from.getFileName();
        String to = String.valueOf(inside);
        if (Files.isRegularFile(from)) {
            files.put(to, from);
        } else {
            missing.computeIfAbsent(recipe.shownAs(), any -> new TreeSet<>()).add(path);
        }
        return to;
    }

    public List<Leftover> leftovers(Recipe recipe) {
        return leftovers.stream()
                .filter(it -> it.file().equals(recipe.shownAs()))
                .toList();
    }

    public Optional<Leftover> failure(Recipe recipe) {
        return Optional.ofNullable(failures.get(recipe.shownAs()));
    }

    public List<String> missing(Recipe recipe) {
        return List.copyOf(missing.getOrDefault(recipe.shownAs(), new TreeSet<>()));
    }

    /** The files to copy, by their path beside the descriptor. */
    public SortedMap<String, Path> files() {
        return files;
    }

    Map<String, Value> get(Key key) {
        return values.getOrDefault(key, Map.of());
    }

    Set<String> notice() {
        return notice;
    }
}
