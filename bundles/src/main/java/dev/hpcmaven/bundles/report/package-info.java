/**
 * What an audit found, and its two renderings: {@code audit.json} for programs and {@code audit.html} for people. Nothing
 * here decides a verdict.
 */
@NullMarked
package dev.hpcmaven.bundles.report;

import org.jspecify.annotations.NullMarked;
