package dev.hpcmaven.bundles.install;

import dev.hpcmaven.bundles.environment.Activation;
import dev.hpcmaven.bundles.repository.BundleStore;
import java.io.IOException;
import dev.hpcmaven.lockfile.graph.Instance;
import java.util.List;
import dev.hpcmaven.mirrors.Listener;
import java.nio.file.Path;
import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.bundles.repository.StackId;
import dev.hpcmaven.bundles.Workshop;
/** The end of an install: the report, the ways to use what was installed, and the summary. */
public final class Completion {
    private Completion() {}

    /** {@code wanted} is the stack's roots, or the packages that a partial run selected. */
    public static void finish(Workshop workshop, StackId stack, Installer installer, BundleStore store, List<Instance> wanted)
            throws IOException {
        Root prefix = installer.prefix();
        Path output = workshop.options().output();
        Report report = new Report(prefix.graph(), installer.outcomes());
        report.write(output);
        Path script = Activation.write(output, prefix, wanted);
        Listener listener = workshop.listener();
        listener.progress("");
        listener.progress(stack + " (" + prefix.graph().selection().graph() + ") is in " + prefix.path());
        report.summary().forEach(listener::progress);
        store.unreachable().forEach(listener::warn);
        listener.progress("To use it:  . " + Shell.quote(script));
    }
}
