package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyDict;
import dev.hpcmaven.importers.python.PyException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where Spack puts a {@code resource}, as the keys of an extra source. */
final class Placement {
    private Placement() {}

    static Value.Table of(Directive resource) {
        Object placement = resource.find(-1, "placement").orElse(Py.NONE);
        Optional<String> url = resource.text("url");
        if (url.isPresent() && !isArchive(resource)) {
            String file = savedPath(placement, fileName(url.get()));
            int name = file.lastIndexOf('/') + 1;
            return at(resource, file.substring(0, name), false).with("save_as", Value.literal(file.substring(name)));
        } else if (placement instanceof PyDict) {
            throw PyException.unsupported("placing parts of a resource");
        } else if (!Py.isNone(placement)) {
            return at(resource, Py.text(placement), true);
        }
        return url.isPresent()
                ? at(resource, "", false).with("keep_top", Value.of(true))
                : at(resource, fileName(resource.text("git").orElse("").replaceFirst("(\\.git)?/*$", "")), true);
    }

    static boolean isArchive(Directive directive) {
        return !directive.arguments().get(-1, "expand", true).equals(false);
    }

    static String fileName(String url) {
        return url.substring(Math.max(url.lastIndexOf('/'), url.indexOf(':')) + 1);
    }

    private static String savedPath(Object placement, String file) {
        if (Py.isNone(placement)) {
            throw PyException.unsupported("a resource that stays outside the source");
        } else if (!(placement instanceof PyDict moves)) {
            return Py.text(placement) + "/" + file;
        } else if (!moves.toMap().keySet().equals(Set.of(file))) {
            throw PyException.unsupported("placing parts of a resource");
        } else {
            return Py.text(requireNonNull(moves.toMap().get(file)));
        }
    }

    /** {@code whole} says that the resource becomes that folder, which the source's own cannot be. */
    private static Value.Table at(Directive resource, String folder, boolean whole) {
        String path = Actions.normal(
                Actions.join(List.of(".", resource.text("destination").orElse(""), folder)));
        if (path.matches("/.*|(.*/)?\\.\\.(/.*)?") || Py.isOpen(path) || (whole && path.equals("."))) {
            throw PyException.unsupported("a resource outside the source");
        }
        return Value.table("path", path);
    }
}
