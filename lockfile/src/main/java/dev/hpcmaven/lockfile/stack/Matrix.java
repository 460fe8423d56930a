package dev.hpcmaven.lockfile.stack;

import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.spec.Spec;
import dev.hpcmaven.lockfile.spec.internal.Spelling;
import dev.hpcmaven.lockfile.toml.Element;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@code [[matrix]]}: each of its specs once for each compiler and MPI. */
final class Matrix {
    private Matrix() {}

    /** The matrix's cells, each to be solved on its own. */
    static List<Located<Spec>> expand(Element table) {
        table.allow("specs", "compilers", "mpi", "exclude");
        List<Optional<Spec>> compilers = axis(table.list("compilers").stream().map(Section::compiler));
        List<Optional<Spec>> mpis = axis(Section.specs(table.list("mpi")).stream());
        List<Located<Spec>> cells = new ArrayList<>();
        for (Located<Spec> row : Section.specs(table.get("specs").list())) {
            for (Optional<Spec> compiler : compilers) {
                for (Optional<Spec> mpi : mpis) {
                    String text = row.value() + mpi.map(spec -> " ^" + spec).orElse("");
                    cells.add(new Located<>(Spec.parse(text).withCompiler(compiler), row.at()));
                }
            }
        }
        List<Spec> excluded =
                table.list("exclude").stream().map(it -> exclusion(it, cells)).toList();
        return cells.stream()
                .filter(cell -> excluded.stream().noneMatch(exclusion -> Spelling.includes(cell.value(), exclusion)))
                .toList();
    }

    private static Spec exclusion(Element element, List<Located<Spec>> cells) {
        Spec exclusion = element.parse(Spec::parse);
        if (exclusion.withDependencies().anyMatch(part -> !(part.target() + part.platform()).isEmpty())) {
            throw element.error("a matrix is the same for every target and platform. Put it in a profile instead.");
        }
        if (cells.stream().noneMatch(cell -> Spelling.includes(cell.value(), exclusion))) {
            throw element.error("\"" + exclusion
                    + "\" matches no cell of this matrix. Spell its parts as specs, compilers and mpi do.");
        }
        return exclusion;
    }

    private static List<Optional<Spec>> axis(Stream<Located<Spec>> specs) {
        List<Optional<Spec>> values =
                specs.map(spec -> Optional.of(spec.value())).toList();
        return values.isEmpty() ? List.of(Optional.empty()) : values;
    }
}
