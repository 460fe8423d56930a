package dev.hpcmaven.bundles;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Writes JSON documents from maps, lists and records. */
public final class Json {
    public static final Gson GSON = new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .serializeNulls()
            .create();

    private Json() {}

    /** An object from alternating names and values, in that order. An empty {@link Optional} is left out. */
    public static JsonObject object(Object... pairs) {
        JsonObject object = new JsonObject();
        for (int i = 0; i < pairs.length; i += 2) {
            String name = (String) pairs[i];
            Optional<?> value = pairs[i + 1] instanceof Optional<?> optional ? optional : Optional.of(pairs[i + 1]);
            value.ifPresent(present -> object.add(name, GSON.toJsonTree(present)));
        }
        return object;
    }

    public static Path write(Path file, Object document) throws IOException {
        AtomicFiles.writeString(file, text(document));
        return file;
    }

    public static String text(Object document) {
        return GSON.toJson(document) + "\n";
    }
}
