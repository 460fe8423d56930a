package dev.hpcmaven.importers.python;

import java.util.List;

/** A {@code while} loop. */
record While(int line, Expr test, List<Stmt> body, List<Stmt> otherwise) implements Stmt {}
