package dev.hpcmaven.importers.environment.internal;

import dev.hpcmaven.importers.Format;
import dev.hpcmaven.importers.Recipe;
import dev.hpcmaven.importers.spack.SpackFormat;
import dev.hpcmaven.lockfile.Located;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A {@code spack.yaml}, with what it includes and the lock beside it. */
final class SpackEnvironment implements Environment {
    private final Recipe file;
    private final SpackFormat format;
    private final StackDraft stack = new StackDraft(new Omissions());

    SpackEnvironment(Recipe file, Setting own, SpackFormat format) throws IOException {
        this.file = file;
        this.format = format;
        Setting all = new Includes(file.folder(), stack.omissions).resolve(own, file.folder());
        all.others("specs", "definitions", "include", "packages", "compilers", "concretizer", "repos", "view")
                .forEach(stack.omissions::add);
        all.get("concretizer").others("unify").forEach(stack.omissions::add);
        if (!all.get("repos").isEmpty()) {
            stack.omissions.add(all.get("repos").at(), "only the folders in -Dhpc.recipes are searched");
        }
        if (!all.get("view").isEmpty() && !all.get("view").isFalse()) {
            stack.omissions.add(all.get("view").at(), "a stack has modules and activate.sh instead");
        }
        new PackageSettings(stack).read(all.get("packages"));
        new Externals(stack).read(all);
        specs(all);
        Path lock = file.folder().resolve(SpackLock.NAME);
        if (Files.exists(lock)) {
            SpackLock.apply(lock, stack);
        }
    }

    private void specs(Setting all) {
        Setting unify = all.get("concretizer").get("unify");
        boolean whenPossible = unify.scalar().filter("when_possible"::equals).isPresent();
        if (whenPossible) {
            stack.omissions.add(unify.at(), "each spec is solved on its own, and equal builds are shared");
        }
        SpecLists lists = new SpecLists(all.get("definitions"), stack.omissions);
        for (Setting item : all.get("specs").list()) {
            if (item.get("group").isEmpty()) {
                lists.roots(item)
                        .forEach(root -> stack.roots.add(root.in(!unify.isFalse() && !whenPossible, List.of())));
            } else {
                List<Spec> defaults = overrides(item);
                lists.roots(item.get("specs")).forEach(root -> stack.roots.add(root.in(false, defaults)));
            }
        }
    }

    /** What a group sets for its own packages. */
    private List<Spec> overrides(Setting group) {
        Setting override = group.get("override");
        Stream.concat(group.others("group", "specs", "override"), override.others("packages"))
                .forEach(stack.omissions::add);
        StackDraft own = new StackDraft(stack.omissions);
        new PackageSettings(own).read(override.get("packages"));
        if (!override.get("packages").isEmpty()) {
            stack.omissions.add(
                    override.get("packages").at(),
                    "only versions, variants and the compiler are kept, for the group's specs and not their dependencies");
        }
        List<Spec> defaults = new ArrayList<>();
        Stream.concat(own.require.stream(), own.prefer.stream()).forEach(it -> defaults.add(it.value()));
        defaults.add(SpackSpecs.named("").withCompiler(own.compiler.map(Located::value)));
        return defaults;
    }

    @Override
    public Format format() {
        return format;
    }

    @Override
    public List<Path> recipes() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String name : stack.names()) {
            if (!Catalogue.shippedNames().contains(name)) {
                files.addAll(format.locate(name, file));
            }
        }
        return files.stream().distinct().toList();
    }

    @Override
    public StackDraft stack() {
        return stack;
    }
}
