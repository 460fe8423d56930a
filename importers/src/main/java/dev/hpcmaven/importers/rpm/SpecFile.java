package dev.hpcmaven.importers.rpm;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.RecipeException;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.shell.Script;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A spec as RPM sees it in one cell: conditionals decided, macros expanded, and split into tags and sections. */
final class SpecFile {
    private static final Pattern CONDITIONAL =
            Pattern.compile("(?s)\\s*%(if|ifn?arch|ifn?os|elif|elifarch|else|endif)\\b(.*)");
    private static final Pattern SECTION = Pattern.compile("%(package|description|prep|conf|build|install|check|clean"
            + "|files|changelog|(?:pre|post)(?:un|trans)?|(?:trans)?(?:file)?trigger\\w*|verifyscript)(?:\\s+(.*))?");
    private static final Pattern TAG = Pattern.compile("(?is)(name|version|release|epoch|summary|license|url|group"
            + "|(?:no)?(?:source|patch)\\d*|(?:build)?(?:requires|conflicts)|provides|obsoletes|recommends|suggests"
            + "|supplements|enhances|prereq|buildroot|buildarch\\w*|exclu(?:de|sive)(?:arch|os)|auto(?:req|prov)+"
            + "|prefix(?:es)?|docdir|vendor|packager|distribution|vcs|bugurl|removepathpostfixes)"
            + "(?:\\([^)]*\\))?\\s*:\\s*(.*)");

    /** Pasted blanks that would undo a continuation, or the word that ends a here-document. */
    private static final Pattern PADDING = Pattern.compile("(?m)(\\\\|^\\t*+[\\w!]++)[ \\t]++$");

    private static final Pattern OPENING = Pattern.compile("(?<!%)%[{(]");
    private static final Pattern UNEXPANDED =
            Pattern.compile("(?m)%\\{([\\w-]+)|^\\s*%([a-z_]\\w+)|%(SOURCE|_[a-z_])\\w*");

    private enum Branch {
        TAKEN,
        WAITING,
        PASSED
    }

    private final Cell cell;
    private final Macros macros;
    private final Deque<Branch> branches = new ArrayDeque<>();
    private final Map<String, List<Line>> tags = new LinkedHashMap<>();
    private final Map<String, List<Line>> sections = new HashMap<>();
    private final Set<String> parallel = new HashSet<>();
    private final Set<Line> leftovers = new LinkedHashSet<>();
    private String section = "";

    SpecFile(String text, Cell cell) {
        this.cell = cell;
        this.macros = cell.macros();
        String typed = PADDING.matcher(text.replace('\u00A0', ' ')).replaceAll("$1");
        List<String> lines = Value.literal(typed).lines().toList();
        int next = 0;
        while (next < lines.size() && !section.equals("changelog")) {
            int number = ++next;
            StringBuilder line = new StringBuilder(lines.get(number - 1));
            while (next < lines.size() && continues(line.toString())) {
                if (next - number > 500) {
                    throw new RecipeException(number, "a macro is opened and not closed within 500 lines.");
                }
                line.append('\n').append(lines.get(next++));
            }
            read(new Line(number, line.toString()));
        }
        if (!branches.isEmpty()) {
            throw new RecipeException(lines.size(), "an %if has no %endif. Is the file cut off?");
        }
    }

    private static boolean continues(String line) {
        String text = line.strip();
        return !text.startsWith("#")
                && ((text.endsWith("\\") && (text.startsWith("%define") || text.startsWith("%global")))
                        || OPENING.matcher(text).results().anyMatch(open -> Macros.closing(text, open.end() - 1) < 0));
    }

    private void read(Line line) {
        Matcher conditional = CONDITIONAL.matcher(line.text());
        if (conditional.matches()) {
            branch(conditional.group(1), new Line(line.number(), conditional.group(2)));
        } else if (branches.isEmpty() || branches.peek() == Branch.TAKEN) {
            boolean comment = line.text().strip().startsWith("#");
            String text = comment && isPreamble() ? "" : macros.expand(line.text(), line.number());
            if (macros.wasUsed("_smp_mflags")) {
                parallel.add(section);
            }
            text.lines().forEach(part -> place(new Line(line.number(), part)));
            if (line.text().isEmpty()) {
                place(line);
            }
        }
    }

    private void branch(String keyword, Line test) {
        if (keyword.startsWith("if")) {
            boolean reached = branches.isEmpty() || branches.peek() == Branch.TAKEN;
            branches.push(reached ? decide(keyword, test) : Branch.PASSED);
            return;
        }
        if (branches.isEmpty()) {
            throw new RecipeException(test.number(), "%" + keyword + " has no %if.");
        }
        Branch before = branches.pop();
        if (!keyword.equals("endif")) {
            branches.push(before == Branch.WAITING ? decide(keyword, test) : Branch.PASSED);
        }
    }

    private Branch decide(String keyword, Line test) {
        String text = macros.expand(test.text(), test.number());
        Optional<Boolean> holds = Optional.of(true);
        if (keyword.endsWith("if")) {
            holds = Expression.test(text);
        } else if (!keyword.equals("else")) {
            String wanted = keyword.endsWith("os") ? "linux" : cell.architecture();
            holds = Optional.of(Arrays.asList(text.split("[\\s,]+")).contains(wanted) != keyword.startsWith("ifn"));
        }
        if (holds.isEmpty()) {
            leftover(test.number(), "a condition that cannot be decided without RPM");
        }
        return holds.orElse(false) ? Branch.TAKEN : Branch.WAITING;
    }

    private boolean isPreamble() {
        return section.isEmpty() || section.equals("package");
    }

    private void place(Line line) {
        String text = line.text().strip();
        Matcher header = SECTION.matcher(text);
        if (header.matches()) {
            section = header.group(1).replace("conf", "build");
            if (section.equals("description") && header.group(2) != null) {
                section = "description of a subpackage";
            }
            sections.computeIfAbsent(section, any -> new ArrayList<>());
            if (section.matches("(pre|post)(un|trans)?|.*trigger.*") && !text.endsWith("/ldconfig")) {
                leftover(line.number(), "a scriptlet, which RPM runs on the installed system");
            }
        } else if (text.startsWith("%include")) {
            if (!text.endsWith("OHPC_macros")) {
                leftover(line.number(), "an included file");
            }
        } else if (!isPreamble()) {
            requireNonNull(sections.get(section)).add(line);
        } else if (!text.isEmpty() && !text.startsWith("#")) {
            tag(new Line(line.number(), text));
        }
    }

    private void tag(Line line) {
        Matcher tag = TAG.matcher(line.text());
        if (line.text().startsWith("%")) {
            complete(line);
        } else if (!tag.matches()) {
            throw new RecipeException(
                    line.number(),
                    "page text at line " + line.number() + ": expected a tag such as Name:, found \""
                            + line.text().substring(0, Math.min(40, line.text().length()))
                            + "\". Remove what was copied from around the spec.");
        } else {
            String name = tag.group(1).toLowerCase(Locale.ROOT).replaceFirst("^(source|patch)0*(?=[1-9]|$)", "$1");
            if (section.isEmpty() || name.matches("(build)?requires|(source|patch)\\d*")) {
                tags.computeIfAbsent(name, any -> new ArrayList<>()).add(new Line(line.number(), tag.group(2)));
            }
            if (section.isEmpty() && name.matches("name|version|release|summary|url|license")) {
                macros.define(name, tag.group(2).replace("%", "%%"));
                macros.define(name.toUpperCase(Locale.ROOT), "%{" + name + "}");
            }
        }
        macros.define("PNAME", macros.value("pname").toUpperCase(Locale.ROOT).replace('-', '_'));
        macros.define("version_exp", macros.value("version").replace('.', '_'));
    }

    /** Whether all macros in the text were expanded. If not, that is a leftover. */
    boolean complete(Line line) {
        Matcher macro = UNEXPANDED.matcher(line.text());
        if (!macro.find()) {
            return true;
        }
        String name = macro.group().strip().replaceFirst("%\\{?", "");
        leftover(
                line.number(),
                line.text().contains(Macros.NOT_RUN)
                        ? "a macro that runs a shell or Lua"
                        : name.startsWith("SOURCE")
                                ? "a second source file"
                                : name.equals(Macros.PARAMETERS)
                                        ? "a macro with parameters"
                                        : "the unknown macro %" + name);
        return false;
    }

    void leftover(int line, String reason) {
        leftovers.add(new Line(line, reason));
    }

    List<Line> leftovers() {
        return List.copyOf(leftovers);
    }

    /** By their names in lower case. {@code Source0} and {@code Patch0} have no number. */
    Map<String, List<Line>> tags() {
        return tags;
    }

    List<Line> all(String tag) {
        return tags.getOrDefault(tag, List.of());
    }

    Optional<Line> first(String tag) {
        return all(tag).stream().findFirst();
    }

    List<Line> section(String name) {
        return sections.getOrDefault(name, List.of());
    }

    boolean has(String name) {
        return sections.containsKey(name);
    }

    /** Whether the section asks for several jobs. */
    boolean isParallel(String name) {
        return parallel.contains(name);
    }

    /** The section's shell statements. */
    List<Line> statements(String name) {
        List<Line> lines = section(name);
        List<Line> statements = new ArrayList<>();
        int index = 0;
        for (String text : new Script(lines.stream().map(Line::text).collect(joining("\n"))).statements()) {
            if (index < lines.size()) {
                statements.add(new Line(lines.get(index).number(), text));
            }
            index += text.split("\n", -1).length;
        }
        return statements;
    }

    String macro(String name) {
        return macros.value(name);
    }

    boolean isSet(String macro) {
        return macro(macro).matches("0*[1-9]\\d*");
    }

    Cell cell() {
        return cell;
    }

    /** An RPM's name without OpenHPC's endings, such as {@code -gnu14-mpich-ohpc}. */
    String stem(String rpm) {
        return rpm.replaceFirst("-ohpc$", "").replaceFirst("-" + cell.compiler() + "(-" + cell.mpi() + ")?$", "");
    }
}
