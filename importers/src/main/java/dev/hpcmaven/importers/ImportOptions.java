package dev.hpcmaven.importers;

import java.nio.file.Path;

/**
 * What to import, and where to.
 *
 * @param from a recipe, or a folder that is searched for recipes at any depth
 * @param overwrite whether to replace descriptors that exist
 * @param dependencies whether to import what the recipes need too, from the collection around them
 */
public record ImportOptions(Path from, Path to, boolean overwrite, boolean dependencies) {}
