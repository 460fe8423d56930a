package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.PyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** Files beside a recipe that its build reads. Each becomes an extra source in one folder of the source. */
final class OwnFiles {
    private static final String NAME = ".recipe";

    /** What stands for the recipe's folder. */
    static final String FOLDER = Actions.SOURCE + "/" + NAME;

    private static final Pattern MENTION = Pattern.compile("(?:^|/)\\" + NAME + "(?:/([\\w./+-]*)|$)");

    private final Recipe recipe;
    private final Output output;
    private final Set<String> brought = new HashSet<>();

    OwnFiles(Recipe recipe, Output output) {
        this.recipe = recipe;
        this.output = output;
    }

    static boolean areIn(String text) {
        return text.contains(NAME) && MENTION.matcher(text).find();
    }

    /** Brings those that a text of the descriptor names. */
    void bring(String text) {
        for (MatchResult mention : MENTION.matcher(text).results().toList()) {
            String file = Actions.normal(Objects.toString(mention.group(1), ""));
            Path path = recipe.folder().resolve(file);
            // An extra source loses its mode.
            if (file.contains("..") || !Files.isRegularFile(path) || Files.isExecutable(path)) {
                throw PyException.unsupported("a folder, a program or a missing file beside the recipe");
            } else if (brought.add(file)) {
                output.later(draft -> draft.add(
                        Key.EXTRA,
                        Value.table("path", Actions.normal(NAME + "/" + FilenameUtils.getPath(file)))
                                .with("urls", "file:" + draft.bring(recipe, file))
                                .with("save_as", FilenameUtils.getName(file))));
            }
        }
    }
}
