package dev.hpcmaven.importers.spack;

import static java.util.Objects.requireNonNull;

import dev.hpcmaven.importers.draft.When;
import dev.hpcmaven.importers.python.Guard;
import dev.hpcmaven.importers.python.PyException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says a guard in few words. Builds that cannot exist, and those outside {@code within}, may fall either way. */
final class ConditionWriter {
    private static final int MAX_TERMS = 64;
    private static final Pattern KEY = Pattern.compile("^(%|\\w[\\w-]*=).*");

    /** For each topic that matters, the answers that it allows. */
    private record Term(Map<Topic, BitSet> answers) {
        Guard guard() {
            // From the last question to the first, each adds one node.
            return answers.entrySet().stream()
                    .sorted(Comparator.comparingInt(
                            it -> -it.getKey().question().order()))
                    .map(it -> it.getKey().question().is(it.getValue()::get))
                    .reduce(Guard.ALWAYS, Guard::and);
        }

        Term without(Topic topic) {
            Map<Topic, BitSet> rest = new LinkedHashMap<>(answers);
            rest.remove(topic);
            return new Term(rest);
        }
    }

    private final Conditions conditions;
    private final List<Topic> topics;
    private final Guard yes;
    private final Guard no;

    private ConditionWriter(Conditions conditions, Guard guard, Guard within) {
        this.conditions = conditions;
        this.topics = questions(guard).stream().map(conditions::topic).toList();
        Guard possible = topics.stream().map(Topic::possible).reduce(within, Guard::and);
        this.yes = guard.and(possible);
        this.no = guard.not().and(possible);
    }

    /** Conditions that exclude each other, of which one holds wherever the guard does. Usually there is one. */
    static List<When> write(Conditions conditions, Guard guard, Guard within) {
        return within.implies(guard) ? List.of(When.ALWAYS) : new ConditionWriter(conditions, guard, within).write();
    }

    /** The questions that a guard depends on, in their order. */
    static SortedSet<Guard.Question> questions(Guard guard) {
        SortedSet<Guard.Question> questions = new TreeSet<>(Comparator.comparingInt(Guard.Question::order));
        walk(guard, new HashSet<>(), node -> {
            if (!node.always()) {
                questions.add(node.question());
            }
            return true;
        });
        return questions;
    }

    /** Visits each node once, and its branches if the visitor says so. */
    private static void walk(Guard guard, Set<Guard> seen, Predicate<Guard> visitor) {
        if (!guard.never() && seen.add(guard) && visitor.test(guard) && !guard.always()) {
            for (int i = 0; i < guard.question().answers(); i++) {
                walk(guard.branch(i), seen, visitor);
            }
        }
    }

    /** The answers with which the guard can hold. */
    private static BitSet answers(Guard guard, Topic topic) {
        Guard.Question question = topic.question();
        BitSet answers = new BitSet();
        walk(guard, new HashSet<>(), node -> {
            if (node.always() || node.question().order() > question.order()) {
                answers.set(0, question.answers());
            } else if (node.question().order() == question.order()) {
                IntStream.range(0, question.answers())
                        .filter(i -> !node.branch(i).never())
                        .forEach(answers::set);
            } else {
                return true;
            }
            return false;
        });
        return answers;
    }

    private List<When> write() {
        if (yes.never()) {
            return List.of();
        }
        Map<Topic, BitSet> common = new LinkedHashMap<>();
        topics.forEach(topic -> common.put(topic, answers(yes, topic)));
        common.entrySet().removeIf(it -> it.getKey().others(it.getValue()).isEmpty());
        Term hull = new Term(common);
        Guard excess = no.and(hull.guard());
        List<When> outer = spell(shorten(hull, no.and(excess.not())));
        if (excess.never()) {
            return outer;
        }
        if (outer.size() == 1) {
            When base = outer.get(0);
            Optional<List<String>> any =
                    alternatives(yes, excess).filter(it -> base.whenAny().isEmpty());
            Optional<List<String>> none = alternatives(excess, yes);
            if (none.isPresent() && none.get().size() <= any.map(List::size).orElse(Integer.MAX_VALUE)) {
                return List.of(when(
                        base.when(),
                        base.whenAny(),
                        Stream.of(base.unless(), base.unlessAny(), none.get())
                                .flatMap(List::stream)
                                .toList()));
            } else if (any.isPresent()) {
                return List.of(new When(base.when(), base.unless(), any.get(), base.unlessAny()));
            }
        }
        return cover(yes, no, true).orElseThrow(() -> new PyException("a condition is too involved to write")).stream()
                .flatMap(term -> spell(term).stream())
                .toList();
    }

    /** Single specs of which one holds wherever {@code wanted} does, and none where {@code barred} does. */
    private Optional<List<String>> alternatives(Guard wanted, Guard barred) {
        Optional<List<Term>> terms = cover(wanted, barred, false);
        List<String> all = new ArrayList<>();
        for (Term term : terms.orElse(List.of())) {
            List<List<String>> products = List.of(List.of());
            for (Map.Entry<Topic, BitSet> each : term.answers().entrySet()) {
                products = times(products, each.getKey().holds(each.getValue()));
            }
            List<List<String>> specs =
                    products.stream().map(ConditionWriter::join).toList();
            if (specs.isEmpty() || specs.stream().anyMatch(it -> it.size() != 1)) {
                return Optional.empty();
            }
            specs.forEach(all::addAll);
        }
        return terms.map(any -> all);
    }

    private static List<List<String>> times(List<List<String>> starts, List<String> ends) {
        if (starts.size() * ends.size() > MAX_TERMS) {
            throw new PyException("a condition is too involved to write");
        }
        return starts.stream()
                .flatMap(start -> ends.stream()
                        .map(end ->
                                Stream.concat(start.stream(), Stream.of(end)).toList()))
                .toList();
    }

    private Optional<List<Term>> cover(Guard wanted, Guard barred, boolean exclusive) {
        List<Term> terms = new ArrayList<>();
        Guard open = wanted;
        Guard taken = barred;
        while (!open.never() && terms.size() < MAX_TERMS) {
            Term term = widen(shorten(path(open), taken), taken);
            terms.add(term);
            taken = exclusive ? taken.or(term.guard().and(wanted)) : taken;
            open = open.and(term.guard().not());
        }
        return open.never() ? Optional.of(terms) : Optional.empty();
    }

    /** One way for the guard to hold. */
    private Term path(Guard guard) {
        Map<Topic, BitSet> answers = new LinkedHashMap<>();
        Guard node = guard;
        while (!node.always()) {
            List<Guard> branches = IntStream.range(0, node.question().answers())
                    .mapToObj(node::branch)
                    .toList();
            Guard next = branches.stream().filter(it -> !it.never()).findFirst().orElseThrow();
            BitSet leading = new BitSet();
            IntStream.range(0, branches.size())
                    .filter(i -> branches.get(i).equals(next))
                    .forEach(leading::set);
            answers.put(conditions.topic(node.question()), leading);
            node = next;
        }
        return new Term(answers);
    }

    /** Drops the topics that it can do without, first those that could only be said in the negative. */
    private static Term shorten(Term term, Guard barred) {
        List<Topic> order = new ArrayList<>(term.answers().keySet());
        order.sort(Comparator.comparing(
                topic -> !topic.holds(requireNonNull(term.answers().get(topic))).isEmpty()));
        Term shortest = term;
        for (Topic topic : order) {
            Term shorter = shortest.without(topic);
            shortest = shorter.guard().meets(barred) ? shortest : shorter;
        }
        return shortest;
    }

    private static Term widen(Term term, Guard barred) {
        for (Topic topic : List.copyOf(term.answers().keySet())) {
            if (topic.question().answers() > 3) {
                BitSet allowed =
                        topic.others(answers(term.without(topic).guard().and(barred), topic));
                term.answers().put(topic, allowed);
            }
        }
        return term;
    }

    private static List<When> spell(Term term) {
        List<List<String>> products = List.of(List.of());
        List<String> any = List.of();
        List<String> none = new ArrayList<>();
        for (Map.Entry<Topic, BitSet> each : term.answers().entrySet()) {
            List<String> holds = each.getKey().holds(each.getValue());
            List<String> fails = each.getKey().fails(each.getValue());
            if (holds.isEmpty() || (!fails.isEmpty() && fails.size() < holds.size())) {
                none.addAll(fails);
            } else if (holds.size() > 1 && any.isEmpty()) {
                any = holds;
            } else {
                products = times(products, holds);
            }
        }
        List<String> alternatives = any;
        return products.stream().map(all -> when(join(all), alternatives, none)).toList();
    }

    private static When when(List<String> all, List<String> any, List<String> none) {
        return none.size() == 1 ? new When(all, none, any, List.of()) : new When(all, List.of(), any, none);
    }

    /** One spec if they fit into one. */
    private static List<String> join(List<String> specs) {
        List<String> parts = new ArrayList<>(specs);
        parts.removeIf(part -> specs.stream()
                .anyMatch(it -> (part.startsWith("%") || part.startsWith("^"))
                        && (it.startsWith(part + "@") || it.startsWith(part + " "))));
        parts.sort(Comparator.comparingInt(part -> switch (part.charAt(0)) {
            case '@' -> 0;
            case '+', '~' -> 1;
            case '%' -> 3;
            case '^' -> 4;
            default -> 2;
        }));
        long keys = parts.stream()
                .map(part -> KEY.matcher(part).replaceFirst("$1"))
                .distinct()
                .count();
        return parts.size() > 1 && keys == parts.size() ? List.of(String.join(" ", parts)) : parts;
    }
}
