package dev.hpcmaven.importers.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hpcmaven.importers.RecipeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterpreterTest {
    private static Object result(String text) {
        Scope scope = new Scope();
        new Interpreter(Host.NONE).run(Parser.parse(text), scope);
        return scope.find("x").orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            '%s-%02d%%' % ('a', 7) => 'a-07%'
            '%(a)s.%(b)s' % {'a': 1, 'b': 'é😀'} + 'z' => '1.é😀z'
            '{}/{n}{{}}'.format('a', n=[1, None]) => 'a/[1, None]{}'
            f"{1 + 2:03d}{{{'a'!r}}}" 'b' => "003{'a'}b"
            r'\\d\\\\' + '\\x41\\d' => '\\\\d\\\\\\\\A\\\\d'
            ['', '''''', '''a'b''', "'", R'\\n', rF'{1}\\n', u'f{1}',] => ['', '', "a'b", "'", '\\\\n', '1\\\\n', 'f{1}']
            (dict( größe = .5 , b=( 1 , ) ), 'a' . upper(), chr(65)) => ({'größe': 0.5, 'b': (1,)}, 'A', 'A')
            dict(a=('x'), b=('x',), c=(), d="a,b)", e='' 'f', g='''h''', i=None) => {'a': 'x', 'b': ('x',), 'c': (), 'd': 'a,b)', 'e': 'f', 'g': 'h', 'i': None}
            [dict(a=('x', "y"), b=True,), str(None==None), len(''), str('a' if True else 'b')] => [{'a': ('x', 'y'), 'b': True}, 'True', 0, 'a']
            [a * 2 for a in range(5) if a % 2] => [2, 6]
            {k: v for k, v in zip('ab', (1, 2))} => {'a': 1, 'b': 2}
            '.'.join('1.2.3'.split('.')[:2]) + 'abc'[::-1] => '1.2cba'
            'a.b.c'.rsplit('.', 1) + ' p  q '.split() => ['a.b', 'c', 'p', 'q']
            sorted({'b', 'a', 'b'}, reverse=True) => ['b', 'a']
            (1 < 2 <= 2, 'a' not in 'abc', None is not None, [] or 0, not '') => (True, False, False, 0, True)
            [*range(2), *'a b'.split(), len(dict(a=1)), int('07'), -7 // 2] => [0, 1, 'a', 'b', 1, 7, -4]
            """)
    void computesWhatPythonDoes(String expression, String expected) {
        assertThat(Py.repr(result("x = " + expression))).isEqualTo(expected);
    }

    @Test
    void runsLoopsAndFunctions() {
        assertThat(Py.repr(result("""
                def evens(limit, *rest, step=2):
                    found = []
                    for n in range(100):
                        if n > limit:
                            break
                        elif n % step:
                            continue
                        found += [n]
                    return found + list(rest)
                x = evens(3, 'end')
                """))).isEqualTo("[0, 2, 'end']");
    }

    @Test
    void namesTheLineOfWhatItCannotDo() {
        assertThatThrownBy(() -> result("x = [\n  1,\n  open('notes.txt'),\n]"))
                .isInstanceOfSatisfying(
                        PyException.class, it -> assertThat(it.line()).isEqualTo(3))
                .hasMessage("the name open is not known");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x = [0 for a in range(9999) for b in range(9999)]",
                "x = 'a'\nfor i in range(99):\n  x += x",
                "x = 'a' * 999999999999",
                "def f():\n  f()\nf()"
            })
    void stopsAtItsLimits(String text) {
        assertThatThrownBy(() -> result(text))
                .isInstanceOf(RecipeException.class)
                .hasMessageContaining("limit");
    }

    @Test
    void refusesDeepNesting() {
        String text = "x = " + "(".repeat(5000) + "1" + ")".repeat(5000);
        assertThatThrownBy(() -> result(text))
                .isInstanceOf(RecipeException.class)
                .hasMessageContaining("limit");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            Skip to content;x = 1 => page text at line 1
            x = 1;;repo/packages/a/package.py => page text at line 3
            1;2;x = 1 => a column of line numbers
            class A:;x = 1 => lost indentation
            if x:;y = 1;else:;y = 2;| => lost indentation
            """)
    void namesWhatAPageDidToTheText(String lines, String cause) {
        assertThatThrownBy(() -> result(lines.replace(';', '\n')))
                .isInstanceOf(RecipeException.class)
                .hasMessageStartingWith(cause);
    }
}
