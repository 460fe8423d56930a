package dev.hpcmaven.importers.easybuild;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.hpcmaven.importers.PackageNames;
import dev.hpcmaven.importers.draft.Draft;
import dev.hpcmaven.importers.draft.Key;
import dev.hpcmaven.importers.draft.Value;
import dev.hpcmaven.importers.merge.Reading;
import dev.hpcmaven.lockfile.descriptor.internal.Checksum;
import dev.hpcmaven.lockfile.spec.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a package's editions into its draft. */
final class Merger {
    private static final int DESCRIPTION_LENGTH = 160;

    private final Editions editions;
    private final List<Editions.Edition> all;
    private final Draft draft;

    Merger(Editions editions, Draft draft) {
        this.editions = editions;
        this.all = editions.all();
        this.draft = draft;
    }

    void run(Optional<Borrowing> borrowing) {
        about();
        sources();
        editions.declare(draft);
        borrowing.ifPresentOrElse(
                it -> {
                    Reading.merge(
                            all.stream().map(each -> each.first().entries()).toList(), editions::conditions, draft);
                    it.addTo(draft);
                },
                this::build);
        for (Editions.Edition edition : all) {
            edition.members().forEach(member -> leftovers(member.config()));
        }
    }

    private void build() {
        List<Procedure> procedures =
                all.stream().flatMap(it -> it.first().procedure().stream()).toList();
        Set<Optional<Procedure.Shape>> shapes = procedures.stream()
                .map(it -> it.system().map(Procedure.Native::shape))
                .collect(toSet());
        Optional<Procedure.Shape> shape = shapes.size() == 1
                        && all.stream().noneMatch(it -> it.first().source().equals(Source.NONE))
                ? shapes.iterator().next()
                : Optional.empty();
        shape.ifPresentOrElse(this::system, () -> {
            draft.set(Key.SYSTEM, Value.of("script"));
            draft.set(Key.STEPS, Value.of(List.of()));
        });
        List<Reading> readings =
                all.stream().map(it -> reading(it, shape.isPresent())).toList();
        if (readings.stream().anyMatch(it -> it.mentions("{{variant.cuda_arch"))) {
            draft.put(
                    Key.VARIANTS,
                    "cuda_arch",
                    Value.Table.EMPTY.with("default", Value.of(List.of("80"))).with("multi", Value.of(true)));
        }
        Reading.merge(readings, editions::conditions, draft);
    }

    private void leftovers(Easyconfig config) {
        for (Easyconfig.Gap gap : config.gaps()) {
            editions.conditions(edition -> edition.members().stream()
                            .anyMatch(it -> it.config()
                                            .recipe()
                                            .shownAs()
                                            .equals(config.recipe().shownAs())
                                    && it.config().gaps().contains(gap)))
                    .forEach(when -> draft.leftover(config.recipe(), gap.line(), gap.reason(), when));
        }
    }

    private void about() {
        Translation newest = all.get(0).first();
        String help = newest.about("description")
                .lines()
                .map(String::strip)
                .collect(joining("\n"))
                .strip();
        String sentence = help.replaceAll("\\s+", " ").replaceFirst("(?<=\\w\\w)\\.( [A-Z].*|$)", "");
        draft.set(
                Key.DESCRIPTION,
                Value.of(
                        sentence.length() <= DESCRIPTION_LENGTH
                                ? sentence
                                : sentence.substring(0, Math.max(0, sentence.lastIndexOf(' ', DESCRIPTION_LENGTH)))
                                        + " ..."));
        if (help.length() > Math.min(sentence.length(), DESCRIPTION_LENGTH) + 1) {
            draft.set(Key.MODULE_HELP, Value.of(help));
        }
        draft.set(Key.HOMEPAGE, Value.of(newest.about("homepage").strip()));
        Set<String> said = new HashSet<>();
        for (Editions.Edition edition : all) {
            for (Translation member : edition.members()) {
                List<String> header = member.config()
                        .recipe()
                        .text()
                        .lines()
                        .takeWhile(line -> line.isBlank() || line.startsWith("#"))
                        .map(line -> line.replaceFirst("^#+ ?", "").stripTrailing())
                        .toList();
                draft.notice(header.stream()
                        .filter(line -> !line.isBlank() && said.add(line))
                        .collect(joining("\n")));
            }
        }
        if (all.stream().anyMatch(it -> it.first().needsFortran())) {
            draft.set(Key.LANGUAGES, Value.of(List.of("c", "c++", "fortran")));
        }
        PackageNames.provided(draft.name()).forEach(virtual -> draft.add(Key.PROVIDES, Value.of(virtual)));
    }

    private void sources() {
        List<String> usual = all.stream()
                .map(it -> it.first().source().urls())
                .filter(urls -> !urls.isEmpty())
                .collect(groupingBy(urls -> urls, LinkedHashMap::new, counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(List.of());
        usual.forEach(url -> draft.add(Key.URLS, Value.of(url)));
        all.stream()
                .collect(groupingBy(Editions.Edition::version, LinkedHashMap::new, Collectors.toList()))
                .forEach((version, same) -> draft.put(Key.VERSIONS, version.toString(), release(same, usual)));
    }

    private Value.Table release(List<Editions.Edition> same, List<String> usual) {
        Source first = same.get(0).first().source();
        List<Editions.Edition> downloads = new ArrayList<>();
        for (Editions.Edition edition : same) {
            Source source = edition.first().source();
            if (!source.git().equals(first.git())
                    || source.urls().isEmpty() != first.urls().isEmpty()) {
                edition.members()
                        .forEach(it -> it.config()
                                .leftover("sources", "another kind of source than this version has elsewhere"));
            } else {
                downloads.add(edition);
            }
        }
        if (first.urls().isEmpty()) {
            return first.equals(Source.NONE) && !usual.isEmpty()
                    ? first.git().with("urls", Value.of(List.of()))
                    : first.git();
        }
        Function<Editions.Edition, Source> source =
                it -> downloads.contains(it) ? it.first().source() : first;
        // Addresses of the same bytes can stand in for each other.
        boolean oneFile = same.stream()
                .map(source)
                .allMatch(
                        it -> it.digest().equals(first.digest()) && (it.digest().isPresent() || it.equals(first)));
        Value.Table table = Value.Table.EMPTY;
        if (!first.urls().equals(usual)
                || (!oneFile
                        && same.stream().anyMatch(it -> !source.apply(it).urls().equals(usual)))) {
            table = table.with(
                    "urls",
                    oneFile
                            ? Value.of(first.urls())
                            : choose(same, it -> source.apply(it).urls()));
        }
        if (same.stream().anyMatch(it -> !source.apply(it).saveAs().isEmpty())) {
            table = table.with("save_as", choose(same, it -> source.apply(it).saveAs()));
        }
        for (String key : List.of("sha256", "checksum")) {
            Function<Editions.Edition, List<String>> digests = it -> source.apply(it).digest().stream()
                    .filter(digest -> digest.key().equals(key))
                    .map(Checksum::hex)
                    .toList();
            if (same.stream().anyMatch(it -> !digests.apply(it).isEmpty())) {
                table = table.with(
                        key, oneFile ? Value.of(digests.apply(same.get(0)).get(0)) : choose(same, digests));
            }
        }
        return table;
    }

    private Value choose(List<Editions.Edition> same, Function<Editions.Edition, List<String>> texts) {
        return new Value.Items(same.stream()
                .flatMap(it -> texts.apply(it).stream())
                .distinct()
                .flatMap(text -> editions
                        .conditions(it -> same.contains(it) && texts.apply(it).contains(text))
                        .stream()
                        .map(when -> Value.conditional("value", Value.of(text), when)))
                .toList());
    }

    private void system(Procedure.Shape shape) {
        draft.set(Key.SYSTEM, Value.of(shape.system()));
        if (!shape.directory().isEmpty()) {
            draft.set(Key.DIRECTORY, Value.of(shape.directory()));
        }
        if (shape.inSource()) {
            draft.set(Key.IN_SOURCE, Value.of(true));
        }
        if (shape.serial()) {
            draft.set(Key.PARALLEL, Value.of(false));
        }
    }

    private Reading reading(Editions.Edition edition, boolean hasSystem) {
        Translation first = edition.first();
        Reading reading = new Reading();
        for (Need need : first.needs().all()) {
            SortedSet<Version> pins = edition.members().stream()
                    .flatMap(it -> it.needs().pin(need).stream())
                    .collect(toCollection(TreeSet::new));
            if (!(hasSystem && need.onlyToBuild() && first.tools().contains(need.name()))) {
                reading.add(Key.DEPENDS, need.entry(pins));
            }
        }
        first.tools().stream()
                .filter(tool -> !hasSystem && !first.needs().has(tool) && !tool.equals(draft.name()))
                .forEach(tool -> reading.add(Key.DEPENDS, new Need(tool, "", true).entry(new TreeSet<>())));
        reading.addAll(first.entries());
        first.procedure()
                .ifPresent(it ->
                        reading.addAll(hasSystem ? it.system().orElseThrow().entries() : it.script()));
        return reading;
    }
}
