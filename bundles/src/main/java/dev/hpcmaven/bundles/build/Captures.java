package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.plan.Action;
import dev.hpcmaven.lockfile.descriptor.Template;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/** What the steps of one build have printed and found, and so which of the later ones run. For one thread. */
final class Captures {
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, List<String>> matches = new HashMap<>();

    void printed(String name, String output) {
        values.put("capture." + name, output);
    }

    void found(String name, List<String> files) {
        matches.put(name, files);
        select(name, files.stream().findFirst());
    }

    String expand(Template template) {
        return template.expand(lookup -> Optional.ofNullable(values.get(lookup))
                .orElseThrow(() -> template.at().error("no step that ran has captured {{" + lookup + "}}.")));
    }

    /** Passes on each action whose gate is open, in order, and those with a {@code for_each} once for each match. */
    void run(List<Action> actions, IOConsumer<Action> runner) throws IOException {
        int end = 0;
        while (end < actions.size()) {
            int start = end;
            String each = actions.get(start).gate().each();
            while (end < actions.size() && actions.get(end).gate().each().equals(each)) {
                end++;
            }
            if (each.isEmpty()) {
                runOnce(actions.subList(start, end), runner);
            } else {
                List<String> files = matches(each);
                for (String file : files) {
                    select(each, Optional.of(file));
                    runOnce(actions.subList(start, end), runner);
                }
                found(each, files);
            }
        }
    }

    private void runOnce(List<Action> actions, IOConsumer<Action> runner) throws IOException {
        for (Action action : actions) {
            if (action.gate().found().stream().noneMatch(name -> matches(name).isEmpty())
                    && action.gate().missing().stream()
                            .allMatch(name -> matches(name).isEmpty())) {
                runner.accept(action.ungated());
            } else if (action.ungated() instanceof Action.Find skipped) {
                found(skipped.capture(), List.of());
            }
        }
    }

    private List<String> matches(String name) {
        return matches.getOrDefault(name, List.of());
    }

    private void select(String name, Optional<String> file) {
        values.compute("capture." + name, (key, old) -> file.orElse(null));
        values.compute(
                "capture." + name + ".name",
                (key, old) ->
                        file.map(it -> it.substring(it.lastIndexOf('/') + 1)).orElse(null));
    }
}
