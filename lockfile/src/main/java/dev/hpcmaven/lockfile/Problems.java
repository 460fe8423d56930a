package dev.hpcmaven.lockfile;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reports several faults in one go, so that the user need not find them one run at a time. */
public final class Problems {
    private final List<String> found = new ArrayList<>();

    /** The result of {@code work}; empty if it threw a {@link StackException}, which is kept for {@link #refuse()}. */
    public <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Several several) {
            found.addAll(several.problems);
        } catch (StackException e) {
            found.add(String.valueOf(e.getMessage()));
        }
        return Optional.empty();
    }

    public void check(Runnable check) {
        attempt(() -> {
            check.run();
            return true;
        });
    }

    /** Throws a {@link StackException} that lists what was found, if anything was. */
    public void refuse() {
        refuse(found);
    }

    /** Throws a {@link StackException} that lists {@code problems}, unless there are none. */
    public static void refuse(List<String> problems) {
        if (problems.size() == 1) {
            throw new StackException(problems.get(0));
        }
        if (!problems.isEmpty()) {
            throw new Several(problems);
        }
    }

    private static final class Several extends StackException {
        private final List<String> problems;

        Several(List<String> problems) {
            super(IntStream.range(0, problems.size())
                    .mapToObj(i -> "\n\n" + (i + 1) + ". " + problems.get(i))
                    .collect(joining("", "There are " + problems.size() + " problems:", "")));
            this.problems = problems;
        }
    }
}
