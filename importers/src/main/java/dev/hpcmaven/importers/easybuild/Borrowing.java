package dev.hpcmaven.importers.easybuild;

import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.toml.Element;
import dev.hpcmaven.lockfile.toml.TomlFiles;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Builds easyconfigs whose easyblock is a program of its own as a catalogue builds their package. They keep their
 * versions, sources and patches.
 */
final class Borrowing {
    /** What the easyconfigs say themselves. The catalogue's patches and extra sources belong to its own tarballs. */
    private static final Set<Key> KEPT = EnumSet.of(
            Key.DESCRIPTION,
            Key.HOMEPAGE,
            Key.MODULE_HELP,
            Key.VERSIONS,
            Key.URLS,
            Key.SAVE_AS,
            Key.GIT,
            Key.EXTRA,
            Key.PATCHES);

    private final Element descriptor;

    private Borrowing(Element descriptor) {
        this.descriptor = descriptor;
    }

    /** Empty unless every easyconfig needs it, and the catalogue's descriptor can do with one tarball. */
    static Optional<Borrowing> of(String name, List<Translation> all, Function<String, Optional<String>> catalogue) {
        if (Catalogue.shippedNames().contains(name) || !all.stream().allMatch(it -> Easyblock.isCustom(it.config()))) {
            return Optional.empty();
        }
        return catalogue
                .apply(name)
                .map(text -> TomlFiles.parse(text, name + "/package.toml"))
                .filter(file -> Stream.of("detect", "compiler", "caveat")
                        .allMatch(it -> file.find(it).isEmpty()))
                .filter(file ->
                        file.find("source").flatMap(it -> it.find("extra")).isEmpty())
                .map(Borrowing::new);
    }

    void addTo(Draft draft) {
        draft.notice("Its easyblock is a program, so this builds the easyconfigs' sources as the catalogue builds "
                + draft.name() + ".");
        draft.take(descriptor, EnumSet.complementOf(EnumSet.copyOf(KEPT)));
    }
}
