package dev.hpcmaven.mirrors.patch;

import java.util.List;

/**
 * What a patch does to one file.
 *
 * @param names the raw, unstripped names that the headers give; for a rename or copy, source and destination
 * @param mode the git mode that the file gets, or 0 to keep its own
 * @param link whether the file is a symlink, whose content is its target
 * @param commit counts the stretches of other text before it, such as mail headers
 */
record FileDiff(Action action, List<String> names, int mode, boolean link, List<Hunk> hunks, int commit) {
    enum Action {
        CHANGE,
        CREATE,
        DELETE,
        RENAME,
        COPY
    }

    /** Whether the file need not exist. Old patches add a file without saying that it is new. */
    boolean mayCreate() {
        return action == Action.CREATE
                || (action == Action.CHANGE && !hunks.isEmpty() && hunks.get(0).startsFromNothing());
    }
}
