package dev.hpcmaven.bundles.report;

/** Where a package is drawn. */
record Box(int x, int y, int width, int height) {
    /** A frame just outside it, as the data of an SVG path. */
    String frame() {
        return "M%s %sh%sv%sh-%sz".formatted(x - 2, y - 2, width + 4, height + 4, width + 4);
    }
}
