package dev.hpcmaven.importers.spack;

import dev.hpcmaven.importers.python.Choice;
import dev.hpcmaven.importers.python.Guarded;
import dev.hpcmaven.importers.python.Py;
import dev.hpcmaven.importers.python.PyException;
import dev.hpcmaven.importers.python.PyList;
import java.util.List;

/** Recipes that call pip themselves, as those of pip, wheel and setuptools must. A descriptor needs no pip for that. */
final class Pip {
    static final String SYSTEM = "python_pip";

    /** Stands for the words of {@code PythonPipBuilder.std_args}. */
    static final String INSTALL = "--install-as-spack-does";

    private Pip() {}

    /** The build system that does the work of a recipe which declares this one. */
    static String systemFor(String declared, String recipe) {
        return declared.equals("generic") && recipe.contains("PythonPipBuilder.std_args") ? SYSTEM : declared;
    }

    /** Records a command that has {@link #INSTALL} among its words. */
    static void install(Evaluation evaluation, List<Guarded<String>> words) {
        List<Guarded<String>> targets = words.stream()
                .dropWhile(word -> !word.value().equals(INSTALL))
                .skip(1)
                .filter(word -> !word.value().equals("--prefix=" + Py.hole("prefix")))
                .toList();
        Actions actions = evaluation.actions();
        boolean whole = targets.stream()
                .flatMap(word -> Choice.cases(actions.absolute(word.value()), word.guard()).stream())
                .allMatch(path -> path.value().equals(Actions.SOURCE));
        if (targets.isEmpty()
                || targets.stream()
                                .anyMatch(word -> word.value().startsWith("-")
                                        || word.value().endsWith(".whl"))
                        && !whole) {
            throw PyException.unsupported("this use of pip");
        }
        Object installer = PyList.tuple(Py.hole("installer.python"));
        if (whole && evaluation.system().equals(SYSTEM)) {
            actions.standard("install", ".", installer, PyList.tuple());
            return;
        }
        for (Guarded<String> target : targets) {
            evaluation.part(
                    0,
                    target.guard(),
                    () -> actions.within(target.value(), false)
                            .within(any -> actions.run(evaluation.words(installer), PyList.tuple(), false, false)));
        }
    }
}
