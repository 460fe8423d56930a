package dev.hpcmaven.importers.environment.internal;

import dev.hpcmaven.lockfile.Location;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.internal.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Expands the definitions and matrices in an environment's lists of specs. */
final class SpecLists {
    private static final int MOST_SPECS = 20_000;
    private static final Pattern REFERENCE = Pattern.compile("\\$([\\^%]?)(\\S+)");

    /** One spec, as the constraints that a matrix has brought together. */
    private record Cell(Location at, List<String> parts) {
        Spec spec() {
            return parts.stream().map(SpackSpecs::parse).reduce(SpackSpecs.named(""), SpackSpecs::constrain);
        }

        Cell after(String sigil) {
            return new Cell(at, List.of(sigil + String.join(" ", parts)));
        }
    }

    private final Map<String, List<Cell>> definitions = new HashMap<>();

    SpecLists(Setting written, Omissions omissions) {
        for (Setting entry : written.list()) {
            boolean holds = When.holds(entry, omissions);
            entry.table().forEach((name, list) -> {
                if (!name.equals("when")) {
                    List<Cell> cells = holds ? cells(list) : List.of();
                    definitions.computeIfAbsent(name, any -> new ArrayList<>()).addAll(cells);
                }
            });
        }
    }

    List<Root> roots(Setting list) {
        return cells(list).stream().map(SpecLists::root).toList();
    }

    private static Root root(Cell cell) {
        return Root.of(cell.at(), String.join(" ", cell.parts()), cell::spec);
    }

    private List<Cell> cells(Setting list) {
        List<Cell> cells = new ArrayList<>();
        for (Setting item : list.list()) {
            if (item.scalar().isPresent()) {
                cells.addAll(expand(item));
            } else {
                cells.addAll(item.entries().isEmpty() ? cells(item) : matrix(item));
            }
            refuseMoreThanTheLimit(cells.size(), item);
        }
        return cells;
    }

    private List<Cell> expand(Setting item) {
        Matcher reference = REFERENCE.matcher(item.text().strip());
        if (!reference.matches()) {
            return List.of(new Cell(item.at(), List.of(item.text())));
        }
        List<Cell> defined = definitions.get(reference.group(2));
        if (defined == null) {
            throw item.at().error("no definition before it is named \"" + reference.group(2) + "\".");
        }
        String sigil = reference.group(1);
        return defined.stream()
                .map(it -> sigil.isEmpty() ? it : it.after(sigil))
                .toList();
    }

    private List<Cell> matrix(Setting item) {
        if (item.get("matrix").isEmpty()
                || item.others("matrix", "exclude").findAny().isPresent()) {
            throw item.at()
                    .error("expected a spec or a matrix. If this is a spec with \": \" in it, put it in quotes.");
        }
        List<Cell> cells = List.of(new Cell(item.at(), List.of()));
        for (Setting row : item.get("matrix").list()) {
            List<Cell> options = cells(row);
            refuseMoreThanTheLimit((long) cells.size() * options.size(), row);
            cells = cells.stream()
                    .flatMap(cell -> options.stream()
                            .map(option -> new Cell(
                                    item.at(),
                                    Stream.concat(cell.parts().stream(), option.parts().stream())
                                            .toList())))
                    .toList();
        }
        List<Spec> excluded = cells(item.get("exclude")).stream()
                .map(cell -> cell.at().locate(cell::spec))
                .toList();
        return cells.stream()
                .filter(cell -> root(cell).spec().stream()
                        .noneMatch(spec -> excluded.stream().anyMatch(it -> Spelling.includes(spec, it))))
                .toList();
    }

    private static void refuseMoreThanTheLimit(long count, Setting where) {
        if (count > MOST_SPECS) {
            throw where.at().error("it gives more than the limit of " + MOST_SPECS + " specs.");
        }
    }
}
