package dev.hpcmaven.plugin.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.Suggestions;
import dev.hpcmaven.lockfile.stack.StackFile;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Profile;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Maps Maven's {@code -P} to a stack's profiles. */
public final class Profiles {
    private Profiles() {}

    /**
     * The stack's profiles that are switched on.
     *
     * @throws StackException for a {@code -P} name that nothing declares, of which Maven 3 would only warn
     */
    public static SortedSet<String> active(MavenSession session, StackFile stack) {
        for (String name : undeclared(session)) {
            if (!stack.profiles().contains(name)) {
                throw new StackException("-P: " + Suggestions.unknown("profile", name, stack.profiles())
                        + " Profiles are the [profiles.NAME] tables of "
                        + stack.folder().resolve(StackFile.NAME) + ".");
            }
        }
        return recognised(session, stack);
    }

    /** The same, passing over names that are not the stack's. */
    public static SortedSet<String> recognised(MavenSession session, StackFile stack) {
        SortedSet<String> active = stack.profiles();
        active.retainAll(session.getRequest().getActiveProfiles());
        active.removeAll(session.getRequest().getInactiveProfiles());
        return active;
    }

    /** The profiles asked of a published stack: those in {@code listed}, or else the {@code -P} names left over. */
    public static SortedSet<String> wanted(MavenSession session, @Nullable String listed) {
        return listed == null
                ? undeclared(session)
                : Arrays.stream(listed.split(","))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The {@code -P} names that neither a POM nor {@code settings.xml} declares. */
    private static SortedSet<String> undeclared(MavenSession session) {
        SortedSet<String> names = new TreeSet<>(session.getRequest().getActiveProfiles());
        session.getSettings().getProfiles().forEach(profile -> names.remove(profile.getId()));

        for (MavenProject project : Objects.requireNonNullElse(session.getAllProjects(), session.getProjects())) {
            for (MavenProject pom = project; pom != null && !names.isEmpty(); pom = pom.getParent()) {
                Stream.ofNullable(pom.getOriginalModel())
                        .flatMap(model -> model.getProfiles().stream())
                        .map(Profile::getId)
                        .forEach(names::remove);
            }
        }
        names.removeIf(name -> isSwitchedOnBySettings(session, name));
        return names;
    }

    /** Maven mixes these names in with those of {@code -P}, even if no profile has them. */
    private static boolean isSwitchedOnBySettings(MavenSession session, String name) {
        Pattern entry = Pattern.compile("<activeProfile>\\s*" + Pattern.quote(name) + "\\s*<");
        return Stream.of(
                        session.getRequest().getUserSettingsFile(),
                        session.getRequest().getGlobalSettingsFile())
                .filter(file -> file != null && file.isFile())
                .anyMatch(file -> entry.matcher(Uncheck.get(() -> Files.readString(file.toPath(), ISO_8859_1)))
                        .find());
    }
}
