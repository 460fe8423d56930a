package dev.hpcmaven.bundles.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Places a graph in rows with a line for each essential edge, which passes between the boxes of the rows it crosses. */
final class Layers {
    static final int BOX_WIDTH = 132;
    static final int BOX_HEIGHT = 40;

    private static final int GAP = 14;
    private static final int ROW = 78;
    private static final int MARGIN = 20;
    private static final int MOST_PACKAGES = 60;
    private static final int SWEEPS = 8;

    /** A box, or the lane where a line crosses a row. */
    private static final class Slot {
        private final int width;
        private final int row;
        private final List<Slot> above = new ArrayList<>();
        private final List<Slot> below = new ArrayList<>();
        private int x;
        private double wish;

        Slot(int width, int row) {
            this.width = width;
            this.row = row;
        }

        int top() {
            return MARGIN + row * ROW;
        }
    }

    private final List<List<Slot>> rows = new ArrayList<>();
    private final Slot[] boxes;
    private final int width;

    private Layers(Graph graph, int width) {
        this.width = width;
        boxes = new Slot[graph.size()];
        for (List<Integer> nodes : graph.rows()) {
            rows.add(new ArrayList<>());
            nodes.forEach(node -> boxes[node] = slot(BOX_WIDTH, rows.size() - 1));
        }
        for (int node = 0; node < graph.size(); node++) {
            for (int dependency : graph.essential(node)) {
                for (Slot from = boxes[node]; from != boxes[dependency]; ) {
                    Slot to = from.row + 1 == boxes[dependency].row ? boxes[dependency] : slot(0, from.row + 1);
                    from.below.add(to);
                    to.above.add(from);
                    from = to;
                }
            }
        }
    }

    /** Empty if the graph is too large to be read this way. */
    static Optional<Layers> fit(Graph graph, int width) {
        if (graph.size() > MOST_PACKAGES) {
            return Optional.empty();
        }
        Layers layers = new Layers(graph, width);
        if (layers.rows.stream().anyMatch(row -> span(row) > width - GAP)) {
            return Optional.empty();
        }
        layers.rows.forEach(layers::spread);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            layers.sweep(sweep % 2 == 0);
        }
        return Optional.of(layers);
    }

    private Slot slot(int slotWidth, int row) {
        Slot slot = new Slot(slotWidth, row);
        rows.get(row).add(slot);
        return slot;
    }

    /** Sorts each row by where its neighbours in the row before are, which undoes most crossings. */
    private void sweep(boolean down) {
        for (int i = 0; i < rows.size(); i++) {
            List<Slot> row = rows.get(down ? i : rows.size() - 1 - i);
            row.forEach(slot -> slot.wish = (down ? slot.above : slot.below)
                    .stream().mapToInt(other -> other.x).average().orElse(slot.x));
            row.sort(Comparator.comparingDouble(slot -> slot.wish));
            spread(row);
        }
    }

    private void spread(List<Slot> row) {
        int extra = Math.min(2 * GAP, (width - GAP - span(row)) / row.size());
        int x = (width - span(row) - extra * row.size()) / 2;
        for (Slot slot : row) {
            int room = slot.width + GAP + extra;
            slot.x = x + room / 2;
            x += room;
        }
    }

    private static int span(List<Slot> row) {
        return row.stream().mapToInt(slot -> slot.width + GAP).sum();
    }

    int height() {
        return 2 * MARGIN + (rows.size() - 1) * ROW + BOX_HEIGHT;
    }

    List<Box> boxes() {
        return Stream.of(boxes)
                .map(slot -> new Box(slot.x - BOX_WIDTH / 2, slot.top(), BOX_WIDTH, BOX_HEIGHT))
                .toList();
    }

    /** All lines, as the data of an SVG path. */
    String lines() {
        StringBuilder path = new StringBuilder();
        for (Slot from : rows.stream().flatMap(List::stream).toList()) {
            int bottom = from.top() + BOX_HEIGHT;
            if (from.width == 0) {
                path.append("M%s %sV%s".formatted(from.x, from.top(), bottom));
            }
            for (Slot to : from.below) {
                int middle = (bottom + to.top()) / 2;
                path.append("M%s %sC%s %s %s %s %s %s"
                        .formatted(from.x, bottom, from.x, middle, to.x, middle, to.x, to.top()));
            }
        }
        return path.toString();
    }
}
