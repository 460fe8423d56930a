package dev.hpcmaven.importers.python;

import java.util.List;

/**
 * A {@code try}. Its handlers are not kept: what would reach one is a problem for the host instead.
 *
 * @param guarded whether it has a handler
 */
record Try(int line, List<Stmt> body, boolean guarded, List<Stmt> otherwise, List<Stmt> last) implements Stmt {}
