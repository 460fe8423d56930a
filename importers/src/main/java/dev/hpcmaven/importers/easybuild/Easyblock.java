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
    BUNDLE("Bundle"),
    PYTHON_PACKAGE("PythonPackage"),
    PYTHON_BUNDLE("PythonBundle"),
    R_PACKAGE("RPackage"),
    PERL_MODULE("PerlModule"),
    PERL_BUNDLE("PerlBundle");

    static final String CUSTOM = "a custom easyblock";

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
            config.leftover("easyblock", isCustom(config) ? CUSTOM : "the easyblock " + name);
        }
        return block;
    }

    /** Whether its one source is copied into the build folder as it is. */
    static boolean keepsFile(Easyconfig config) {
        return config.text("easyblock").equals("Binary") && !config.isSet("extract_sources") && !config.isExtension();
    }

    static boolean isCustom(Easyconfig config) {
        return config.text("easyblock").matches("|EB_.*");
    }

    /** That of its project, or of its extensions. */
    Optional<Language> language() {
        return switch (this) {
            case PYTHON_BUNDLE -> Optional.of(Language.PYTHON);
            case PERL_BUNDLE -> Optional.of(Language.PERL);
            default -> Language.of(title);
        };
    }

    /** Whether it has no source of its own. */
    boolean isBundle() {
        return title.endsWith("Bundle");
    }

    /** Whether it runs a build with make or Ninja. */
    boolean makes() {
        return !unpacks() && !isBundle() && language().isEmpty();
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
