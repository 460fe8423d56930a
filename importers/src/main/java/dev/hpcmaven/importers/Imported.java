package dev.hpcmaven.importers;

import dev.hpcmaven.importers.draft.internal.FixUpOutcome;
import dev.hpcmaven.importers.internal.Update;
import dev.hpcmaven.lockfile.descriptor.Leftover;
import java.util.List;
import java.util.Locale;

/**
 * What became of one recipe: an entry of {@code import.json}.
 *
 * @param name its package; empty if even that is unknown
 * @param leftovers what did not come across or, for a failure, the cause
 * @param missing files that it names, such as patches, and that are not beside it
 * @param written false where there is no descriptor, or an existing one was left alone
 * @param fixups what became of each entry of its fix-up
 * @param update what the import did to a descriptor that was there
 */
public record Imported(
        String file,
        String name,
        Status status,
        List<Leftover> leftovers,
        List<String> missing,
        boolean written,
        List<FixUpOutcome> fixups,
        Update update) {
    public Imported(
            String file, String name, Status status, List<Leftover> leftovers, List<String> missing, boolean written) {
        this(file, name, status, leftovers, missing, written, List.of(), Update.NONE);
    }

    /** {@code CLEAN} means that nothing which affects the build was dropped. */
    public enum Status {
        CLEAN,
        PARTIAL,
        FAILED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Imported failed(String name, Leftover cause) {
        return new Imported(cause.file(), name, Status.FAILED, List.of(cause), List.of(), false);
    }
}
