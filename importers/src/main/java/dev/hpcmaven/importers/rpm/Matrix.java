package dev.hpcmaven.importers.rpm;

import dev.hpcmaven.importers.draft.When;
import dev.hpcmaven.importers.merge.Choices;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.BitSet;
import java.util.List;

/** The conditions for a set of cells. */
final class Matrix {
    private final int size;
    private final Choices choices;

    Matrix(List<Cell> cells, Version version) {
        this.size = cells.size();
        this.choices = new Choices(cells.stream()
                .map(cell -> new Choices.Point(version, cell.specs()))
                .toList());
    }

    boolean isAll(BitSet cells) {
        return cells.cardinality() == size;
    }

    /** Whether the set is best described by what it leaves out, because it holds for families that OpenHPC lacks. */
    boolean isOpen(BitSet cells) {
        return choices.conditions(cells).stream().anyMatch(Matrix::namesOther);
    }

    List<When> outside(BitSet cells) {
        BitSet others = (BitSet) cells.clone();
        others.flip(0, size);
        return named(others);
    }

    List<When> named(BitSet cells) {
        return choices.conditions(cells).stream().filter(it -> !namesOther(it)).toList();
    }

    /** A condition has only one exception, so a set that needs more is limited to the families that OpenHPC has. */
    List<When> conditions(BitSet cells) {
        return isOpen(cells) && outside(cells).size() == 1
                ? List.of(new When(List.of(), outside(cells).get(0).when()))
                : named(cells);
    }

    private static boolean namesOther(When condition) {
        return condition.when().stream().anyMatch(spec -> spec.contains(Cell.OTHER));
    }
}
