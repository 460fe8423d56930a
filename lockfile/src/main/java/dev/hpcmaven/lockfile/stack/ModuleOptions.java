package dev.hpcmaven.lockfile.stack;

import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.List;

/**
 * The {@code [modules]} table of {@code stack.toml}.
 *
 * @param defaults for a package with several builds, the one that a bare {@code module load NAME} gives
 */
public record ModuleOptions(Layout layout, List<Spec> defaults) {
    public static final ModuleOptions USUAL = new ModuleOptions(Layout.FLAT, List.of());

    /** How module files are arranged. */
    public enum Layout {
        /** All in one folder. */
        FLAT,
        /** Loading a compiler shows what was built with it, and loading an MPI what was built with both. */
        HIERARCHY
    }

    static ModuleOptions read(Element table) {
        table.allow("layout", "defaults");
        return new ModuleOptions(
                table.find("layout")
                        .map(layout -> layout.constant(Layout.class, "layout"))
                        .orElse(Layout.FLAT),
                table.list("defaults").stream()
                        .map(spec -> spec.parse(Spec::parseNamed))
                        .toList());
    }
}
