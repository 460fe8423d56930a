package dev.hpcmaven.importers.rpm;

import static java.util.stream.Collectors.joining;

import dev.hpcmaven.importers.draft.When;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The condition for a set of cells. */
final class Matrix {
    private final int size;
    /** The cells that meet each spec, with the shortest specs first. */
    private final Map<String, BitSet> meeting = new LinkedHashMap<>();

    Matrix(List<Cell> cells) {
        this.size = cells.size();
        for (int mask : List.of(1, 2, 4, 3, 5, 6, 7)) {
            for (int i = 0; i < size; i++) {
                List<String> specs = cells.get(i).specs();
                String spec = IntStream.range(0, specs.size())
                        .filter(bit -> (mask >> bit & 1) == 1)
                        .mapToObj(specs::get)
                        .collect(joining(" "));
                if (!spec.contains(Cell.OTHER)) {
                    meeting.computeIfAbsent(spec, any -> new BitSet()).set(i);
                }
            }
        }
    }

    boolean isAll(BitSet cells) {
        return cells.cardinality() == size;
    }

    /** A set that holds for families which OpenHPC lacks is described by what it leaves out. */
    When condition(BitSet cells) {
        if (isAll(cells)) {
            return When.ALWAYS;
        }
        BitSet left = (BitSet) cells.clone();
        List<String> any = cover(cells, left);
        if (left.isEmpty()) {
            return any.size() == 1 ? When.of(any.get(0)) : new When(List.of(), List.of(), any, List.of());
        }
        BitSet outside = (BitSet) cells.clone();
        outside.flip(0, size);
        BitSet rest = (BitSet) outside.clone();
        List<String> common = new ArrayList<>();
        meeting.forEach((spec, members) -> {
            if (!spec.contains(" ") && !isAll(members) && cells.stream().allMatch(members::get)) {
                common.add(spec);
                rest.and(members);
            }
        });
        List<String> none = cover(outside, rest);
        if (!rest.isEmpty() && !any.isEmpty()) {
            return new When(List.of(), List.of(), any, List.of());
        }
        return none.size() == 1 ? new When(common, none) : new When(common, List.of(), List.of(), none);
    }

    /** Specs that hold only within {@code allowed}. The cells that meet them are taken out of {@code left}. */
    private List<String> cover(BitSet allowed, BitSet left) {
        List<String> specs = new ArrayList<>();
        meeting.forEach((spec, members) -> {
            if (members.intersects(left) && members.stream().allMatch(allowed::get)) {
                specs.add(spec);
                left.andNot(members);
            }
        });
        return specs;
    }
}
