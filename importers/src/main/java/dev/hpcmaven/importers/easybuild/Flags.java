package dev.hpcmaven.importers.easybuild;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What {@code toolchainopts} makes of the compilers' options. The CPU target is the stack's choice. */
final class Flags {
    static final List<String> VARIABLES = List.of("CFLAGS", "CXXFLAGS", "FFLAGS", "FCFLAGS", "F90FLAGS");

    private static final Map<String, String> OPTIONS = Map.of("pic", "pic", "openmp", "openmp", "usempi", "mpi");
    private static final Map<String, String> LEVELS = Map.of("noopt", "-O0", "lowopt", "-O1", "opt", "-O3");
    private static final Map<String, String> COMMON =
            Map.of("debug", "-g", "unroll", "-funroll-loops", "lto", "-flto", "static", "-static", "shared", "-shared");
    private static final Map<String, String> FORTRAN =
            Map.of("i8", "-fdefault-integer-8", "r8", "-fdefault-real-8 -fdefault-double-8", "f2c", "-ff2c");
    /** GCC's defaults meet these, or they only permit what is left undone here. */
    private static final Pattern MET =
            Pattern.compile("optarch|defaultopt|defaultprec|loose|veryloose|loop|verbose|rpath"
                    + "|oneapi.*|vectorize|packed-linker-options|search-path-.*|dynamic");

    private final Map<String, Object> options;
    private final Map<String, List<String>> flags = new HashMap<>();

    Flags(Easyconfig config, Templates templates, Toolchains.Toolchain toolchain, boolean system) {
        this.options = system ? Map.of() : config.table("toolchainopts");
        String level = Stream.of("noopt", "lowopt", "opt")
                .filter(this::has)
                .map(LEVELS::get)
                .findFirst()
                .orElse("-O2");
        VARIABLES.forEach(name -> flags.put(name, new ArrayList<>(system ? List.of() : List.of(level))));
        options.forEach((option, value) -> {
            String text = value instanceof String given ? templates.open("toolchainopts", given) : "";
            boolean likeGcc = Set.of("gcc", "clang", "rocmcc", "aocc").contains(toolchain.compiler());
            if (option.equals("vectorize") && value.equals(false)) {
                add("", "-fno-tree-vectorize");
            } else if (has(option) && !read(option, text, likeGcc)) {
                config.leftover("toolchainopts", "the toolchain option " + option);
            }
        });
    }

    private boolean read(String option, String text, boolean likeGcc) {
        if (COMMON.containsKey(option)) {
            add("", COMMON.get(option));
        } else if (FORTRAN.containsKey(option)) {
            add("F", likeGcc ? FORTRAN.get(option) : "-" + option);
        } else if (option.equals("cstd")) {
            add(text.contains("++") ? "CXXFLAGS" : "CFLAGS", "-std=" + text);
        } else if (option.matches("extra_(c|cxx|f|fc|f90)flags")) {
            add(option.substring("extra_".length()).toUpperCase(Locale.ROOT), text);
        } else if (option.matches("precise|strict|ieee")) {
            return likeGcc;
        } else {
            return OPTIONS.containsKey(option)
                    || LEVELS.containsKey(option)
                    || (MET.matcher(option).matches() && text.isEmpty());
        }
        return true;
    }

    private void add(String prefix, String flag) {
        flags.forEach((name, list) -> {
            if (name.startsWith(prefix)) {
                list.add(flag);
            }
        });
    }

    boolean has(String option) {
        return Easyconfig.isTrue(options.getOrDefault(option, false));
    }

    /** The entries of {@code [build] options}. */
    List<String> options() {
        return Stream.of("pic", "openmp", "usempi")
                .filter(this::has)
                .map(OPTIONS::get)
                .toList();
    }

    /** The value of one of {@link #VARIABLES}. It may hold {@code $EBROOT...}. */
    String value(String variable) {
        return String.join(" ", flags.getOrDefault(variable, List.of()));
    }
}
