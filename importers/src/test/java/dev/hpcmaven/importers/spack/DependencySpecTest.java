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
                            return args + ["-DHAS_" + name for name in ("low", "intl") if name in low.libs.names]
                        """))
                .contains(
                        "{ value = \"-DCXX={{dep.low.prefix}}/bin/drive\", when = \"^low +extra\" }",
                        "{ value = \"-DCXX={{cxx}}\", unless = \"^low +extra\" }",
                        "\"-DTABLE={{dep.low.prefix}}/share/table\"",
                        "\"-lloww\"",
                        "\"-DHAS_low\"")
                .doesNotContain("intl");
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
