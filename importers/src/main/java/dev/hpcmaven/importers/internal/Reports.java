package dev.hpcmaven.importers.internal;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the reports of recipes and of environments share. */
public final class Reports {
    public static final int FORMAT = 1;

    private static final Gson GSON = new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .registerTypeHierarchyAdapter(
                    Enum.class, (JsonSerializer<Object>) (value, type, context) -> new JsonPrimitive(value.toString()))
            .create();

    private Reports() {}

    /** The text of {@code import.json}, with these lists in the order of their names. */
    public static String json(Map<String, List<?>> lists) {
        JsonObject report = new JsonObject();
        report.addProperty("format", FORMAT);
        new TreeMap<>(lists).forEach((name, list) -> report.add(name, GSON.toJsonTree(list)));
        return GSON.toJson(report) + "\n";
    }

    /** A line for each text with how often it occurs, the commonest first. */
    public static Stream<String> ranked(Stream<String> texts) {
        return texts.collect(groupingBy(Function.identity(), TreeMap::new, counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(it -> String.format(Locale.ROOT, "%6d  %s", it.getValue(), it.getKey()));
    }
}
