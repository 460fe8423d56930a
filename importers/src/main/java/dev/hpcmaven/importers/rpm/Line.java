package dev.hpcmaven.importers.rpm;

/** Text, and the line of the spec on which it begins. */
record Line(int number, String text) {}
