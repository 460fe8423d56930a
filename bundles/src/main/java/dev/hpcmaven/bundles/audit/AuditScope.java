package dev.hpcmaven.bundles.audit;

import java.util.List;

/**
 * What an audit does.
 *
 * @param packages the names to audit; none for all
 * @param upstream whether to ask each source's origin if it still gives the pinned content
 * @param sign whether to sign the result as an in-toto statement
 */
public record AuditScope(List<String> packages, boolean rebuild, boolean upstream, boolean sign) {}
