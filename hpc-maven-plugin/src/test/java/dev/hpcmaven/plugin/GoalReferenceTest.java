package dev.hpcmaven.plugin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

/** Generates the reference in {@code docs/goals.md} from the plugin's descriptor, which {@code hpc:help} shows too. */
class GoalReferenceTest {
    private static final Path PAGE = Path.of("../docs/goals.md");
    private static final String START = "<!-- Generated from the goals' Javadoc; see CONTRIBUTING.md. -->\n";
    private static final String END = "<!-- End of the generated part. -->\n";
    private static final String REGENERATE = "mvn test -pl hpc-maven-plugin -am -Dtest=GoalReferenceTest"
            + " -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";

    private record Property(String name, String meaning, String fallback) {}

    private record Goal(String name, String meaning, List<Property> properties) {}

    @Test
    void everyGoalAndPropertyIsExplained() throws Exception {
        assertThat(goals()).isNotEmpty().allSatisfy(goal -> {
            assertThat(goal.meaning()).as(goal.name()).endsWith(".");
            assertThat(goal.properties()).allSatisfy(it -> {
                assertThat(it.name())
                        .as("the -D name of a parameter of " + goal.name())
                        .isNotEmpty();
                assertThat(it.meaning()).as(it.name()).endsWith(".");
            });
        });
    }

    @Test
    void thePageIsCurrent() throws Exception {
        String page = Files.readString(PAGE).replace("\r\n", "\n");
        String current =
                page.substring(0, page.indexOf(START)) + START + reference(goals()) + page.substring(page.indexOf(END));
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(PAGE, current);
        } else {
            assertThat(page.lines())
                    .as("docs/goals.md is stale. Run: " + REGENERATE)
                    .containsExactlyElementsOf(current.lines().toList());
        }
    }

    private static String reference(List<Goal> goals) {
        List<Property> shared = new ArrayList<>(goals.get(0).properties());
        goals.stream().filter(goal -> !goal.name().equals("help")).forEach(goal -> shared.retainAll(goal.properties()));
        StringBuilder text = new StringBuilder("\n## Properties of every goal\n" + table(shared));
        for (Goal goal : goals) {
            text.append("\n## hpc:" + goal.name() + "\n\n" + goal.meaning() + "\n")
                    .append(table(goal.properties().stream()
                            .filter(it -> !shared.contains(it))
                            .toList()));
        }
        return text + "\n";
    }

    private static String table(List<Property> properties) {
        return properties.isEmpty()
                ? ""
                : properties.stream()
                        .map(it -> "| `" + it.name() + "` | " + it.meaning().replace("|", "\\|")
                                + (it.fallback().isEmpty() || it.fallback().equals("false")
                                        ? ""
                                        : " By default `" + it.fallback() + "`.")
                                + " |\n")
                        .collect(joining("", "\n| Property | Meaning |\n|---|---|\n", ""));
    }

    private static List<Goal> goals() throws Exception {
        // The same descriptor as the jar's, but with the Javadoc's markup.
        Node plugin =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new File("target/plugin-enhanced.xml"));
        List<Goal> goals = new ArrayList<>();
        for (Node mojo : all(plugin, "//mojo")) {
            List<Property> properties = new ArrayList<>();
            for (Node parameter : all(mojo, "parameters/parameter[editable='true']")) {
                String setting = "configuration/" + text(parameter, "name");
                properties.add(new Property(
                        text(mojo, setting).replaceAll("[${}]", ""),
                        markdown(parameter),
                        text(mojo, setting + "/@default-value")));
            }
            properties.sort(Comparator.comparing(Property::name));
            goals.add(new Goal(text(mojo, "goal"), markdown(mojo), properties));
        }
        goals.sort(Comparator.comparing(Goal::name));
        return goals;
    }

    private static String markdown(Node described) throws XPathExpressionException {
        return text(described, "description")
                .replaceAll("</?code>", "`")
                .replaceAll("<[^>]*>", " ")
                .replaceAll("\\s+", " ")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&")
                .strip();
    }

    private static String text(Node node, String path) throws XPathExpressionException {
        return XPathFactory.newInstance().newXPath().evaluate(path, node);
    }

    private static List<Node> all(Node node, String path) throws XPathExpressionException {
        NodeList found = (NodeList) XPathFactory.newInstance().newXPath().evaluate(path, node, XPathConstants.NODESET);
        return IntStream.range(0, found.getLength()).mapToObj(found::item).toList();
    }
}
