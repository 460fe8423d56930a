package dev.hpcmaven.bundles.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each line with the wrappers and with the plain compiler, and compares status and output. A line that begins with
 * {@code fails:} must fail, and any other must succeed.
 */
class WrapperModesIT {
    private static final Map<String, String> FILES = Map.ofEntries(
            Map.entry("m.c", "int puts(const char *);\nint f(void);\nint main(void) { puts(\"ran\"); return f(); }\n"),
            Map.entry("f.c", "#include \"f.h\"\nint f(void) { return ZERO; }\n"),
            Map.entry("f.h", "#define ZERO 0\n"),
            Map.entry("all.hpp", "inline int zero() { return 0; }\n"),
            Map.entry("x.cpp", "int main() { try { throw 0; } catch (int) { __builtin_printf(\"caught\"); } }\n"),
            Map.entry("say.c", "int puts(const char *);\nint main(void) { puts(SAY); }\n"),
            Map.entry("warns.c", "int main(void) { int unused; }\n"),
            Map.entry("a.s", ".data\n.globl a\na: .long 1\n"),
            Map.entry("b.S", "#include \"f.h\"\n.data\n.globl b\nb: .long ZERO\n"),
            Map.entry("p.F90", "#include \"f.h\"\nprint '(I0)', ZERO\nend\n"),
            Map.entry("m.f90", "module m\ninteger :: i = 7\nend\n"),
            Map.entry("u.f", "      use m\n      print '(I0)', i\n      end\n"));

    private static final String C = """
            $CC -E f.c
            $CC -Werror --preprocess f.c
            $CC -Werror -M f.c; $CC -Werror -MM f.c; $CC -Werror --dependencies f.c; $CC -Werror --user-dependencies f.c
            $CC -Werror -MD -MP -MT goal -c f.c; cat f.d
            $CC -MMD -MF deps m.c f.c; ./a.out; cat deps
            $CC -Werror -E - <f.c; $CC -Werror -E -dM -x c /dev/null | sort | cksum
            $CC -Werror -DSAY='"in"' -x c - <say.c; ./a.out
            $CC -Werror -S f.c; $CC -Werror -c f.s; $CC -Werror m.c f.o; ./a.out
            $CC -Werror --assemble f.c; $CC -Werror --compile f.s m.c; $CC -Werror m.o f.o --output p; ./p
            $CC -Werror -E f.c -o f.i; $CC -Werror -c f.i; nm f.o
            $CC -Werror -fsyntax-only f.c; ls
            $CC -Werror -c a.s; $CC -Werror -c b.S; $CC -Werror -c -x assembler - -o c.o <a.s; nm a.o b.o c.o
            $CC -Werror -save-temps -c f.c; ls f.i f.s f.o
            $CC -Werror f.h; ls f.h.gch
            $CXX -Werror all.hpp -o all.hpp.gch; echo 'int main() { return zero(); }' >z.cc; $CXX -include all.hpp z.cc; ./a.out
            $CC -Werror -x c-header f.h -o 1.gch; $CXX -Werror -xc++-header all.hpp -o 2.gch; ls *.gch
            $CC -Werror --language=c-header f.c -o 1.gch; $CC -Werror --language c-header f.c -o 2.gch; ls *.gch
            $CC -x c-header f.h -x none m.c f.c; ./a.out
            fails: $CC
            $CC -v; $CC --version; $CXX -v
            $CC -O2 -v 2>&1 | grep -v COLLECT_GCC_OPTIONS; $CC -v -v 2>&1 | tail -1; $CC -pthread --version
            $CC -I . -isystem . -D X -v 2>&1 | grep -v COLLECT_GCC_OPTIONS
            $CC -dumpversion; $CC -dumpmachine; $CC -O2 -dumpmachine
            $CC -print-search-dirs; $CC -print-prog-name=ld; $CC -print-file-name=libc.a; $CC -print-libgcc-file-name
            $CC '-###' 2>&1 | grep -v COLLECT_GCC_OPTIONS
            $CC '-###' -c f.c 2>&1 | grep -Ec '(/cc1|"-cc1") '; ls
            $CC --help | cksum
            $CC -Wl,--version 2>/dev/null
            fails: $CC -O2
            fails: $CC -c
            fails: $CC -o p
            fails: $CC m.c f.c -o
            fails: $CC -c f.c -I
            fails: $CC missing.c
            fails: $CC -Wall -Werror warns.c
            $CC -Wall warns.c; ./a.out
            $CC -static m.c f.c; ./a.out; readelf -d a.out
            $CC -static-pie -fPIE m.c f.c; ./a.out
            $CC -pie -fPIE m.c f.c; ./a.out; $CC -no-pie m.c f.c; ./a.out; readelf -h a.out | grep Type
            $CXX -static-libgcc -static-libstdc++ x.cpp; ./a.out; readelf -d a.out | grep NEEDED
            $CC -shared -fPIC f.c -o libf.so; $CC m.c -L. -lf -Wl,-rpath,'$ORIGIN'; ./a.out
            $CC -shared -fPIC f.c -o libf.so; LD_RUN_PATH=$PWD/. $CC m.c -L . -l f; ./a.out
            $CC m.c f.c -Wl,-rpath,/x -Wl,--disable-new-dtags; readelf -d a.out | grep -o 'R[UN]*PATH'
            $CC -c m.c f.c; ar rc liball.a m.o f.o; $CC -L. -lall; ./a.out
            $CC -c m.c f.c; $CC -Werror -r m.o f.o -o r.o; $CC r.o; ./a.out; cksum <r.o
            export HPC_LDLIBS=-lmissing; $CC -c f.c; $CC -nostdlib -no-pie -Wl,-r f.o -o r.o; cksum <r.o
            $CC -nostdlib -shared -fPIC f.c -o libf.so; nm -D libf.so
            $CC -flto -O1 -c m.c f.c; $CC -Werror -flto -O1 m.o f.o; ./a.out
            $CC -fuse-ld=gold m.c f.c; ./a.out
            echo '-c f.c' >r; $CC -Werror @r; nm f.o
            echo '@inner f.c' >r; echo '"-c"' >inner; $CC -Werror @r; nm f.o
            echo 'm.c f.c' >'a b'; $CC '@a b' -o p; ./p
            echo '-v' >r; $CC @r
            echo '-static-pie -fPIE' >r; $CC @r m.c f.c; ./a.out
            fails: $CC @missing
            $CC m.c f.c -o -c; ./-c
            $CC -M f.c -MT -march=native
            $CC -DSAY='"a  * $(b) `c` \\\\ @d"' -I/usr/include say.c -o 'x y'; './x y'
            """;

    private static final String GCC = """
            $CC -dumpspecs | cksum; $CC -dumpfullversion; $CC -print-multiarch; $CC --help=warnings | cksum
            $CC --syntax-only f.c; ls
            $CC -x c-header f.h -o f.h.gch; $CC -H -c f.c
            $CXX -static x.cpp; ./a.out
            $FC -v; $FC --version; $FC -dumpversion; $FC -O2 -v 2>&1 | tail -1
            fails: $FC -O2
            $FC -Werror -E p.F90; $FC -Werror -cpp -MM p.F90
            $FC -Werror -fsyntax-only m.f90; ls m.mod
            $FC -Werror p.F90; ./a.out
            $FC -Werror -S m.f90; $FC -Werror -c m.s u.f; $FC -Werror m.o u.o; ./a.out
            $FC -Werror -c f.c; $FC -Werror -isystem . p.F90 f.c; ./a.out
            $FC -Werror -x f95 -ffree-form - -c -o m.o <m.f90; $FC -Werror -x f77 - -x none m.o <u.f; ./a.out
            mkdir mods; $FC -J mods -shared -fPIC m.f90 -o libm1.so; $FC -Imods u.f ./libm1.so; ./a.out
            $FC -static p.F90; ./a.out; $FC -static-pie -fPIE p.F90; ./a.out
            $FC -flto m.f90 u.f; ./a.out
            """;

    private static final String CLANG = """
            $CC -Werror -c -- f.c; nm f.o
            $CC -Werror --analyze f.c; $CC -Werror -emit-ast f.c; $CC -Werror -emit-llvm -c f.c; $CC -Werror -c f.bc; ls
            echo 'export module m;' >m.cppm; $CXX -Werror -std=c++20 --precompile m.cppm; ls m.pcm
            $CC -cc1 -E f.c
            $CC -c f.c -lm -L.
            fails: $CC -Werror -c f.c -lm
            export HPC_CFLAGS=-fcommon HPC_CPPFLAGS=-DX HPC_OPTION_FLAGS=-fPIC; $CC -Werror -c a.s; nm a.o
            """;

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> gcc() throws IOException {
        return compare(Compilers.of("gcc", folder, "gcc", "g++", "gfortran"), C + GCC);
    }

    @TestFactory
    Stream<DynamicTest> clang() throws IOException {
        return compare(Compilers.of("clang@15", folder, "clang-15"), C + CLANG);
    }

    private static Stream<DynamicTest> compare(Compilers compilers, String lines) {
        return lines.lines()
                .map(line -> dynamicTest(line, () -> {
                    String script = line.replaceFirst("^fails: ", "");
                    CompletableFuture<Compilers.Result> plain = CompletableFuture.supplyAsync(
                            () -> Uncheck.get(() -> compilers.run(compilers.plain(), FILES, script)));
                    Compilers.Result wrapped = compilers.run(compilers.wrapped(), FILES, script);

                    assertThat(plain.join().status() == 0)
                            .as("%s%n%s", line, plain.join())
                            .isEqualTo(script.equals(line));
                    assertThat(wrapped).as(line).isEqualTo(plain.join());
                }));
    }
}
