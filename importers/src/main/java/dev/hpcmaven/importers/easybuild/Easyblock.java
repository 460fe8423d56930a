package dev.hpcmaven.importers.easybuild;

import java.util.Arrays;
import java.util.Optional;

/** The generic easyblocks that convert. */
enum Easyblock {
    CONFIGURE_MAKE("ConfigureMake"),
    CMAKE_MAKE("CMakeMake"),
    CMAKE_NINJA("CMakeNinja"),
    MESON_NINJA("MesonNinja"),
    MAKE_CP("MakeCp"),
    CMAKE_MAKE_CP("CMakeMakeCp"),
    CMD_CP("CmdCp"),
    TARBALL("Tarball"),
    BINARY("Binary"),
    PACKED_BINARY("PackedBinary"),
    BUNDLE("Bundle");

    private final String title;

    Easyblock(String title) {
        this.title = title;
    }

    /** Any other is a leftover. */
    static Optional<Easyblock> of(Easyconfig config) {
        String name = config.text("easyblock");
        Optional<Easyblock> block =
                Arrays.stream(values()).filter(it -> it.title.equals(name)).findFirst();
        if (block.isEmpty()) {
            config.leftover(
                    "easyblock",
                    name.isEmpty() || name.startsWith("EB_") ? "a custom easyblock" : "the easyblock " + name);
        }
        return block;
    }

    boolean usesCMake() {
        return title.startsWith("CMake");
    }

    boolean runsNinja() {
        return title.endsWith("Ninja");
    }

    boolean copies() {
        return title.endsWith("Cp");
    }

    /** Whether it installs what is in the archive as it comes. */
    boolean unpacks() {
        return this == TARBALL || this == BINARY || this == PACKED_BINARY;
    }
}
