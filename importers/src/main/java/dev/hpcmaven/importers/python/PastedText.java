package dev.hpcmaven.importers.python;

import dev.hpcmaven.importers.RecipeException;
import java.util.List;
import java.util.regex.Pattern;

/** Names what went wrong when Python was copied from a web page. */
final class PastedText {
    private static final String REMEDY = " Save the raw file instead of copying it from the page.";
    private static final Pattern OPENS_BLOCK =
            Pattern.compile("(class|def|if|elif|else|for|while|with|try)\\b[^#]*:\\s*(#.*)?");
    private static final Pattern CODE = Pattern.compile("[=(){}'\"]|^\\s|^(from|import)\\b|[,:]$");

    private PastedText() {}

    static RecipeException syntaxError(String text, int line) {
        List<String> lines = text.lines().toList();
        if (lines.stream().noneMatch(it -> it.matches("[ \t]+\\S.*"))) {
            for (int i = 0; i < lines.size(); i++) {
                if (OPENS_BLOCK.matcher(lines.get(i)).matches()) {
                    return lostIndentation(i + 1);
                }
            }
        }
        String found = line <= lines.size() ? lines.get(line - 1) : "";
        if (found.contains("\u00a0")) {
            return new RecipeException(line, "no-break spaces, as a web page has them, are not Python." + REMEDY);
        }
        return found.isBlank() || CODE.matcher(found).find()
                ? new RecipeException(line, "not valid Python: " + shown(found))
                : pageText(line, found);
    }

    static RecipeException lostIndentation(int line) {
        return new RecipeException(
                line, "lost indentation: the block that line " + line + " opens is not indented." + REMEDY);
    }

    static RecipeException unevenIndentation(int line) {
        return new RecipeException(
                line, "lost indentation: line " + line + " is not in line with the rest of its block." + REMEDY);
    }

    static RecipeException pageText(int line, String found) {
        return new RecipeException(
                line,
                "page text at line " + line + ", not Python: " + shown(found)
                        + ". Delete what is not part of the recipe.");
    }

    private static String shown(String found) {
        String text = found.strip().lines().findFirst().orElse("");
        return "\"" + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + "\"";
    }
}
