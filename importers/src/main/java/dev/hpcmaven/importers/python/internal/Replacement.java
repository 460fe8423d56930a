package dev.hpcmaven.importers.python.internal;

/**
 * Other code for a part of a module.
 *
 * @param owner a function, a method such as {@code Zlib.install}, or a class; empty for the module itself
 * @param statement how the one statement in it begins that is replaced; empty for a function's whole body
 * @param digest that the function must have, or else the statement
 */
public record Replacement(String owner, String statement, String digest, String python) {}
