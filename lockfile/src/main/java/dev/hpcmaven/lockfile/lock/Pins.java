package dev.hpcmaven.lockfile.lock;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Catalogue;
import dev.hpcmaven.lockfile.descriptor.Conditional;
import dev.hpcmaven.lockfile.descriptor.GitRef;
import dev.hpcmaven.lockfile.descriptor.Origin;
import dev.hpcmaven.lockfile.descriptor.Overlay;
import dev.hpcmaven.lockfile.descriptor.StoredDescriptor;
import dev.hpcmaven.lockfile.descriptor.internal.Checksum;
import dev.hpcmaven.lockfile.graph.Instance;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Gives each source its pin: the descriptor's, else the earlier lock's, else a new one. */
final class Pins {
    private final Catalogue catalogue;
    private final Lock earlier;
    private final Predicate<Instance> updated;
    private final Pinner pinner;
    private final Map<List<String>, String> downloads = new HashMap<>();
    private final Map<List<Object>, Pin.Git> trees = new HashMap<>();
    private final Map<String, List<Node>> earlierByName;

    Pins(Stack stack, Lock earlier, Predicate<String> updated, Pinner pinner) {
        this.catalogue = stack.catalogue();
        this.earlier = earlier;
        // The pins of an extended stack move only with that stack.
        this.updated = it -> updated.test(it.name()) && stack.catalogue().owns(it.name(), it.version());
        this.pinner = pinner;
        this.earlierByName = Stream.concat(
                        stack.parents().stream()
                                .flatMap(parent -> parent.lock().nodes().values().stream())
                                .filter(node -> catalogue.inherited(node.name()).isPresent()),
                        earlier.nodes().values().stream())
                .collect(Collectors.groupingBy(Node::name));
    }

    Pin pin(Instance instance, Node.Role role, Origin origin) {
        Addresses addresses = new Addresses(instance);
        try {
            if (origin instanceof Origin.Download download) {
                List<String> urls = addresses.urls(download);
                List<String> declared = instance.select(download.sha256());
                Pin.Download pin = new Pin.Download(
                        urls, declared.isEmpty() ? download(instance, role, urls) : declared.get(declared.size() - 1));
                for (Conditional<Checksum> checksum : instance.possible(download.checksum())) {
                    check(instance, pin, checksum);
                }
                return pin;
            }
            if (origin instanceof Origin.Git git) {
                return git(instance, role, addresses.url(git), git.ref());
            }
            return beside(instance, (Origin.Beside) origin);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A pin that is kept is checked too, because the lock does not say which checksum it has passed. */
    private void check(Instance instance, Pin.Download pin, Conditional<Checksum> expected) throws IOException {
        Optional<Path> file = pinner.file(label(instance), pin);
        Checksum found = file.isPresent() ? expected.value().of(file.get()) : expected.value();
        if (!found.equals(expected.value())) {
            throw expected.at()
                    .error("expected " + pin.name() + " to have " + expected.value() + ", found " + found.hex()
                            + ". If the file has changed since it was pinned, run: mvn hpc:lock -Dhpc.update="
                            + instance.name() + ". Otherwise correct the checksum or the URL.");
        }
    }

    private String download(Instance instance, Node.Role role, List<String> urls) throws IOException {
        Optional<String> kept = kept(instance, role, Pin.Download.class)
                .filter(pin -> !Collections.disjoint(pin.urls(), urls))
                .map(Pin::sha256)
                .findFirst();
        if (kept.isPresent()) {
            return kept.get();
        }
        String sha256 = downloads.get(urls);
        if (sha256 == null) {
            sha256 = pinner.download(label(instance), urls);
            downloads.put(urls, sha256);
        }
        if (role == Node.Role.SOURCE && !updated.test(instance)) {
            refuseToMove(instance, urls, sha256);
        }
        return sha256;
    }

    /** A source that moved to a new address must still be the same file. Another platform may have its own. */
    private void refuseToMove(Instance instance, List<String> urls, String sha256) {
        List<Pin> old = earlier.graphs().stream()
                .filter(graph -> graph.target() == instance.target())
                .flatMap(graph -> earlier.closure(graph.allRoots()).stream())
                .filter(node -> node.spec().equals(instance.spec()))
                .flatMap(node -> pins(node, Node.Role.SOURCE))
                .toList();
        if (!old.isEmpty() && old.stream().noneMatch(pin -> pin.sha256().equals(sha256))) {
            throw new StackException(label(instance) + " is pinned to sha256 "
                    + old.get(0).sha256() + " from "
                    + old.get(0).name() + ", but " + urls.get(0) + " gives " + sha256 + ". If that is the file you"
                    + " want, run: mvn hpc:lock -Dhpc.update=" + instance.name());
        }
    }

    private Pin.Git git(Instance instance, Node.Role role, String url, GitRef ref) throws IOException {
        List<Pin.Git> sameRef = kept(instance, role, Pin.Git.class)
                .filter(pin ->
                        pin.ref().kind() == ref.kind() && pin.ref().name().equals(ref.name()))
                .filter(pin -> role == Node.Role.SOURCE || pin.url().equals(url))
                .toList();
        for (Pin.Git pin : sameRef) {
            if (pin.url().equals(url) && pin.ref().equals(ref)) {
                return pin;
            }
        }
        // A new address or other submodules are no reason to follow a branch or a moved tag.
        GitRef wanted = sameRef.isEmpty() ? ref : ref.at(sameRef.get(0).commit());
        Pin.Git tree = trees.get(List.of(url, wanted));
        if (tree == null) {
            tree = pinner.git(label(instance), url, wanted);
            trees.put(List.of(url, wanted), tree);
        }
        return new Pin.Git(url, ref, tree.commit(), tree.submodules(), tree.sha256());
    }

    private Pin beside(Instance instance, Origin.Beside origin) throws IOException {
        Optional<StoredDescriptor> inherited = catalogue.carrier(instance.name(), origin.file());
        if (inherited.isPresent()) {
            return new Pin.Beside(
                    origin.file(),
                    Optional.ofNullable(inherited.get().files().get(origin.file()))
                            .orElseThrow(() -> origin.at()
                                    .error("the published descriptor does not carry " + origin.file() + ".")));
        }
        Path file =
                catalogue.stack().resolve(Overlay.locate(instance.descriptor().folder(), origin.file()));
        if (!Files.isRegularFile(file)) {
            throw origin.at().error("there is no file " + file.normalize() + ".");
        }
        return new Pin.Beside(origin.file(), new DigestUtils("SHA-256").digestAsHex(file));
    }

    private <P extends Pin> Stream<P> kept(Instance instance, Node.Role role, Class<P> type) {
        return earlierByName.getOrDefault(instance.name(), List.of()).stream()
                .filter(node -> !updated.test(instance))
                .filter(node -> node.spec().versions().equals(instance.spec().versions()))
                .flatMap(node -> pins(node, role))
                .filter(type::isInstance)
                .map(type::cast);
    }

    private static Stream<Pin> pins(Node node, Node.Role role) {
        return node.inputs().stream().filter(input -> input.role() == role).map(Node.Input::pin);
    }

    private static String label(Instance instance) {
        return instance.name() + " " + instance.version();
    }
}
