package dev.hpcmaven.bundles.plan;

import dev.hpcmaven.bundles.plan.internal.Reach;
import dev.hpcmaven.lockfile.descriptor.Build;
import dev.hpcmaven.lockfile.graph.Instance;
import dev.hpcmaven.lockfile.graph.Lookups;
import java.util.Locale;
import java.util.Optional;

/** A language whose packages have a build system of their own. The interpreter's package has the same name. */
enum Interpreter {
    PYTHON("python3"),
    R("R"),
    PERL("perl");

    private static final String COMMAND = "command";

    private final String program;

    Interpreter(String program) {
        this.program = program;
    }

    /** Whether this is the interpreter's package. Python 2 does not count. */
    boolean is(Instance instance) {
        boolean python2 = this == PYTHON
                && instance.spec()
                        .versions()
                        .exact()
                        .filter(version -> version.parts().get(0).equals("2"))
                        .isPresent();
        return instance.name().equals(name().toLowerCase(Locale.ROOT)) && !python2;
    }

    /** The nearest one that a build can run. */
    Optional<Instance> reachedBy(Instance instance) {
        return Reach.ALL.nearest(instance).stream().filter(this::is).findFirst();
    }

    /** The one that a package's build system has made it depend on, or the package that provides it. */
    Instance of(Instance instance) {
        Build build = instance.descriptor().build();
        return reachedBy(instance)
                .or(() -> instance.dependency(name().toLowerCase(Locale.ROOT))
                        .filter(provider -> !provider.name().equalsIgnoreCase(name())))
                .orElseThrow(() -> build.at().error("system = \"" + build.system() + "\" needs " + program + "."));
    }

    /** What the interpreter's package exports or detects as {@code command}, or else its usual program. */
    String command(Instance interpreter, Layout layout) {
        boolean detected = interpreter.isExternal()
                && interpreter
                        .descriptor()
                        .detection()
                        .filter(it -> it.commands().containsKey(COMMAND))
                        .isPresent();
        if (detected) {
            return layout.command(interpreter, COMMAND);
        }
        return interpreter.select(interpreter.descriptor().exports()).stream()
                .filter(export -> export.name().equals(COMMAND))
                .reduce((earlier, later) -> later)
                .map(export -> new Lookups(interpreter, layout).expand(export.value()))
                .orElse(layout.prefix(interpreter) + "/bin/" + program);
    }
}
