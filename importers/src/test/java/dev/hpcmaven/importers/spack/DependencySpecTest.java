package dev.hpcmaven.importers.spack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hpcmaven.importers.Imported;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DependencySpecTest extends Recipes {
    @Test
    void aDependencysRecipeAnswersForItsAttributesAndQueries() throws IOException {
        save("low", "Low(CMakePackage)", """
                variant("shared", default=True)
                variant("extra", default=False)
                while True:
                    pass
                @property
                def driver(self):
                    return self.prefix.bin.drive if "+extra" in self.spec else spack_cxx
                def setup_dependent_package(self, module, dependent):
                    module.tool = "unused"
                    self.spec.table = self.prefix.share.table
                @property
                def libs(self):
                    wide = "w" if "wide" in self.spec.last_query.extra_parameters else ""
                    names = ["liblow" + wide, "libintl"]
                    return find_libraries(names, root=self.prefix, shared=self.spec.variants.get("shared").value)
                """);
        assertThat(clean("CMakePackage", """
                        depends_on("low")
                        def cmake_args(self):
                            low = self.spec["low"]
                            args = ["-DCXX=" + self["low"].driver, "-DTABLE=" + low.table, self.spec["low:wide"].libs.link_flags]
                            args.append("-DFILES=" + ";".join(self.spec["low:wide"].libs.libraries))
                            return args + ["-DHAS_" + name for name in ("low", "intl") if name in low.libs.names]
                        """))
                .contains(
                        "{ value = \"-DCXX={{dep.low.prefix}}/bin/drive\", when = \"^low +extra\" }",
                        "{ value = \"-DCXX={{cxx}}\", unless = \"^low +extra\" }",
                        "\"-DTABLE={{dep.low.prefix}}/share/table\"",
                        "\"-lloww\"",
                        "-DFILES={{dep.low.libdir}}/libloww.so",
                        "\"-DHAS_low\"")
                .doesNotContain("intl");
    }

    @Test
    void aRangeForTestsAlsoHoldsForTheDependencyWithTheSameCondition() throws IOException {
        assertThat(clean("CMakePackage", """
                        variant("extra", default=False)
                        depends_on("format@:10", type="test")
                        depends_on("format")
                        depends_on("parser")
                        depends_on("parser@3:", type="test", when="+extra")
                        depends_on("framework@2:", type="test")
                        """))
                .contains("format@:10", "\"parser\"")
                .doesNotContain("parser@3", "framework");
    }

    @Test
    void librariesAndHeadersOfTwoDependenciesAddUp() throws IOException {
        assertThat(clean("CMakePackage", """
                        depends_on("low")
                        depends_on("high")
                        def cmake_args(self):
                            low, high = self.spec["low"], self.spec["high"]
                            return ["-DL=" + (low.libs + high.libs).joined(";"), "-DH=" + (low.headers + high.headers).cpp_flags]
                        """))
                .contains(
                        "-DL={{dep.low.libs.list}};{{dep.high.libs.list}}",
                        "-DH=-I{{dep.low.includedir}} -I{{dep.high.includedir}}");
    }

    @Test
    void leftoversSpeakInTheRecipesTerms() throws IOException {
        assertThat(convert("CMakePackage", """
                        depends_on("low")
                        def cmake_args(self):
                            args = [self.spec["low"].libs.basenames]
                        def setup_build_environment(self, env):
                            env.set("A", self.spec["low"].headers.macro_definitions)
                            env.set("B", self.spec["low"].libs + self.spec["low"].headers)
                            env.set("C", LibraryList([])[0])
                        """, Imported.Status.PARTIAL))
                .contains(
                        "spec[...].libs.basenames is not",
                        "spec[...].headers.macro_definitions is not",
                        "adding a dependency's libraries or headers to other files is not",
                        "an item of FileList is not");
    }

    @Test
    void withoutThatRecipeTheyAreLeftovers() throws IOException {
        assertThat(convert("CMakePackage", """
                        depends_on("low")
                        def cmake_args(self):
                            return [self.spec["low"].table, self.spec["low:wide"].libs.link_flags]
                        """, Imported.Status.PARTIAL))
                .contains("a dependency's table", "listing the libraries of this dependency");
    }
}
