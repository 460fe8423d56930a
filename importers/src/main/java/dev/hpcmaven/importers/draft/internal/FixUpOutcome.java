package dev.hpcmaven.importers.draft.internal;

import java.util.List;

/**
 * What became of one entry of a fix-up: an item of {@code fixups} in {@code import.json}.
 *
 * @param in the function or class whose code it replaces
 * @param digest of that code as the recipe has it; empty if it has none
 * @param leftovers those that the entry settles
 */
public record FixUpOutcome(String in, boolean applied, String digest, List<String> leftovers, String does) {
    @Override
    public String toString() {
        String place = in.isEmpty() ? "the module" : in;
        if (applied) {
            return "fixed up in " + place + ": " + does;
        }
        return "the fix-up for " + place + " is left out, because "
                + (digest.isEmpty() ? "the recipe has no such code." : "that code has the digest " + digest + ".");
    }
}
