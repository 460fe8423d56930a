package dev.hpcmaven.bundles.install;

import dev.hpcmaven.bundles.Workshop;
import dev.hpcmaven.bundles.environment.Activation;
import dev.hpcmaven.bundles.environment.ModuleTree;
import dev.hpcmaven.bundles.environment.ModuleTrees;
import dev.hpcmaven.bundles.manifest.OpenStack;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.mirrors.Listener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The end of an install: the report, the ways to use what was installed, and the summary. */
public final class Completion {
    private Completion() {}

    /**
     * Writes them all.
     *
     * @param wanted the stack's roots, or the packages that a partial run selected
     * @param whole whether the whole stack is installed; only then does it get module files
     */
    public static void finish(
            Workshop workshop, OpenStack stack, Installer installer, List<Instance> wanted, boolean whole)
            throws IOException {
        Root prefix = installer.prefix();
        Path output = workshop.options().output();
        Report report = new Report(prefix.graph(), installer.outcomes());
        report.write(output);
        Path script = Activation.write(output, prefix, wanted, stack.modules());
        Listener listener = workshop.listener();
        Optional<Path> modules = whole ? Optional.of(writeModules(stack, prefix, listener)) : Optional.empty();
        listener.progress("");
        listener.progress((whole ? "" : "Part of ") + stack.id() + " ("
                + prefix.graph().selection().graph() + ") is in " + prefix.path());
        report.summary().forEach(listener::progress);
        stack.store().unreachable().forEach(listener::warn);
        listener.progress("To use it:  . " + Shell.quote(script));
        modules.ifPresent(current -> listener.progress("Or with modules:  module use " + Shell.quote(current)));
    }

    private static Path writeModules(OpenStack stack, Root prefix, Listener listener) throws IOException {
        ModuleTree tree = new ModuleTree(prefix, stack.id(), stack.runtime(), stack.modules());
        tree.warnings().forEach(listener::warn);
        ModuleTrees trees = new ModuleTrees(prefix.path(), stack.id());
        trees.switchTo(trees.add(tree));
        return trees.current();
    }
}
