/** The documents that say what a bundle is made of: its CycloneDX SBOM and its SLSA provenance. */
@NullMarked
package dev.hpcmaven.bundles.attestation;

import org.jspecify.annotations.NullMarked;
