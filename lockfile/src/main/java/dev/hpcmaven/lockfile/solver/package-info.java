/**
 * Chooses versions, variants, compilers and providers. The rules become a SAT formula; choices are then made one at a
 * time, dependents first, each taking the best value with which the formula can still be satisfied.
 */
@NullMarked
package dev.hpcmaven.lockfile.solver;

import org.jspecify.annotations.NullMarked;
