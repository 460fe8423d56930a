package dev.hpcmaven.bundles.report;

/** One link in the chain from a lock to a published bundle, such as a source against its pin. */
public record Evidence(String step, boolean holds, String detail) {}
