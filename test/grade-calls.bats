load helpers

# broken ARGUMENT...: each rule that is broken, with its note.
broken() {
    grade-calls --points 0 "$@" >checks || return
    jq -r 'select(.passed | not) | "\(.name): \(.note)"' checks
}

@test "C: a comment, a string and the student's own functions do not count" {
    put a.c '#include <stdio.h>' '/* qsort(a) */ int my_qsort(void), atoi(const char *);' \
        'static int strlen(void) { return 0; }' \
        'int main(void) { printf("qsort()\n"); return my_qsort() + strlen() + atoi(""); }'
    put b.c 'int my_qsort(void) { return 0; } int atoi(const char *s) { return 0; }'
    run -0 broken --ban qsort,strlen,atoi,puts --require printf
    is "$output" ''
    is "$(wc -l <checks)" 5
}

@test "C: a macro, a pointer, a label, a constant argument and a header hide nothing" {
    put own.h '#include <math.h>' 'static double root(void) { return sqrt(4); }'
    put a.c '#include <stdlib.h>' '#include <string.h>' '#include "own.h"' \
        '#define GLUE(a, b) a##b' 'void *table[] = {qsort};' 'int other(char *) __asm__("atoi");' \
        'int f(void) { return GLUE(str, len)("abc"); }' 'int g(void) { return other("1") + root(); }'
    run -0 broken --ban qsort,strlen --ban atoi,sqrt
    is "$output" 'Does not use qsort: it is used at a.c:5
Does not use strlen: it is used at a.c:7
Does not use atoi: it is used at a.c:8
Does not use sqrt: it is used at own.h:2'
}

@test "C: a function counts by the name that was written, whatever the C library makes of it" {
    put a.c '#define _FILE_OFFSET_BITS 64' '#include <assert.h>' '#include <ctype.h>' \
        '#include <stdio.h>' '#include <unistd.h>' 'int main(void) { int n; scanf("%d", &n);' \
        'assert(isdigit(n)); fopen("a", "r"); _exit(0); }'
    run -0 broken --flags '-O2 -D_FORTIFY_SOURCE=2' --require scanf,isdigit,fopen,assert --ban exit
    is "$output" ''
}

@test "C: a copy that the compiler makes by itself is not a call of memcpy" {
    put a.c '#include <string.h>' 'struct big { int n[9000]; };' \
        'void f(struct big *a) { struct big b = {0}; *a = b; }'
    run -0 broken --ban memcpy,memset
    is "$output" ''
    echo 'void g(struct big *a) { memcpy(a, a + 1, 4); }' >>a.c
    run -0 broken --ban memcpy,memset
    is "$output" 'Does not use memcpy: it is used at a.c:4'
}

@test "C++: templates count by their names, and what the library does inside them does not" {
    put a.cpp '#include <algorithm>' '#include <string>' '#include <vector>' \
        'namespace mine { void reverse() {} }' 'int main() { std::string s("a"); mine::reverse();' \
        'std::vector<int> v{2, 1}; using std::sort;' \
        'sort(v.begin(), v.end(), [](int a, int b) { return a > b; }); return s.find("a"); }'
    run -0 broken --ban std::sort,std::reverse,strlen,std::swap,std::vector::at \
        --require std::vector,std::basic_string::find
    is "$output" 'Does not use std::sort: it is used at a.cpp:7'
}

@test "Python: comments, strings and the student's own names do not count" {
    put a.py 'import helper' '# sorted(x)' 'sum = 0' 'sum += len("sorted(x)")' \
        'def max(min): return min + sum' 'class Deck:' '    def sort(self): self.sort()' \
        'deck = Deck()' 'deck.sort(), max(1), helper.sorted(), [abs for abs in ()]'
    put helper.py 'def sorted(): pass'
    run -0 broken --ban sorted,sum,max,min,abs,.sort --require len
    is "$output" ''
}

@test "Python: an alias does not hide a name" {
    put helper.py 'import math as m' 'from heapq import *'
    while IFS='|' read -r name code; do
        echo "trying $code"
        printf '%b\n' "$code" >a.py
        run -0 broken --ban "$name"
        has "Does not use $name: it is used at a.py:"
    done <<'END'
sorted|s = sorted
sorted|sorted = sorted
sorted|def f(sorted=sorted): pass
sorted|def f(sorted): pass\nsorted([])
sorted|class A:\n  sorted = 1\n  def f(self): return sorted([])
sorted|def sorted(): pass\ndel sorted\nsorted([])
sorted|from builtins import sorted as s\ns([])
sum|sum = sum([1])
math.sqrt|from math import sqrt as root\nroot(4)
math.sqrt|from math import *\nsqrt(4)
math.sqrt|import math as a\nb = a\nb.sqrt(4)
math.sqrt|from helper import m\nm.sqrt(4)
math.sqrt|getattr(__import__("math"), "sqrt")(4)
heapq.heapify|from helper import *\nheapify([])
math|import math\nmath.floor(4)
math.sqrt|import math\na, b = math, 1\na.sqrt(4)
sqrt|from math import sqrt as root\nroot(4)
sort|[].sort()
sorted|x: sorted([]) = 1
.sort|class A:\n  def sort(self): pass\n[].sort()
END
}

@test "Python: an import alone does not meet a requirement, and the file is not run" {
    put a.py 'from math import sqrt' 'open("ran", "w")'
    put ast.py 'raise SystemExit(0)'
    run -0 broken --require math.sqrt,open
    is "$output" 'Uses math.sqrt: the code never uses it'
    [ ! -e ran ]
}

@test "Java: static imports, method references and inheritance hide nothing, and own names are free" {
    put A.java 'import static java.util.Arrays.sort;' 'import java.util.*;' \
        'class A extends ArrayList<String> { // Collections.reverse(x)' \
        'static class Math { static int abs() { return "Math.abs".length(); } }' \
        'void f(int[] a) { B.g(a); Math.abs();' \
        'java.util.function.IntBinaryOperator m = Integer::max;' 'this.sort(null); } }' \
        'class B { static void g(int[] a) { sort(a); } }'
    run -0 broken --confine --require String.length \
        --ban Arrays.sort,java.lang.Integer.max,List.sort,Math.abs,Collections,java.util.stream
    is "$output" 'Does not use Arrays.sort: it is used at A.java:8
Does not use java.lang.Integer.max: it is used at A.java:6
Does not use List.sort: it is used at A.java:7'
}

@test "code that does not compile keeps no rule, and earns nothing" {
    put a.c 'int main( {'
    put b.py 'def ('
    run -0 grade-calls --points 2 --ban qsort a.c
    is "$(jq -c '[.name, .score, .max_score]' <<<"$output")" '["The code compiles",0,2]'
    has 'a.c:1:'
    run -0 broken --ban sorted b.py
    has 'b.py:1:'
}

@test "the rules share the points" {
    put a.py 'print(1)'
    run -0 grade-calls --points 3 --ban print,sorted --require print
    is "$(jq .score <<<"$output" | xargs)" '0 1 1'
}

@test "a confined compiler cannot read the instructor's files" {
    put secret/key.h '#error swordfish'
    put work/a.c "#include \"$PWD/secret/key.h\""
    chmod 700 secret
    cd work
    run -0 broken --confine --ban qsort
    has 'The code compiles'
    lacks swordfish
}

@test "a rule that could never match, or a file that is not there, is a fault" {
    put a.py pass
    run -2 broken --ban 'sorted()'
    has '"sorted()" is not a name'
    run -2 broken --ban list.sort
    has 'Write .sort'
    run -2 broken --ban sorted b.py
    has 'there is no b.py'
    run -2 broken a.py
    has 'give --ban or --require'
}

@test "C: one program's own function does not excuse another program" {
    put a.c '#include <stdlib.h>' 'int main(void) { return abs(-1); }'
    put b.c 'int abs(int n) { return n; }' 'int main(void) { return abs(0); }'
    run -0 broken --ban abs
    is "$output" 'Does not use abs: it is used at a.c:2'
}

@test "Python: a variable named like a builtin hides no call that runs before it is set" {
    put a.py 'def top(xs): return max(xs)' 'def best(xs): return best(xs[1:]) or top(xs)' \
        'max = best([1])' 'for x in [1]:' '    sum = sum([x])'
    run -0 broken --ban max,sum
    is "$output" $'Does not use max: it is used at a.py:1\nDoes not use sum: it is used at a.py:5'
}

@test "Python: a variable that a loop sets for its next pass, or a later function, is the student's" {
    put a.py 'for i, x in enumerate([1, 2]):' '    if i == 0 or x > max:' '        max = x' \
        'def main(): return sum([1])' 'def sum(xs): return 0' 'main()'
    run -0 broken --ban max,sum
    is "$output" ''
}

@test "Python: a file named like a part of the interpreter hides nothing" {
    put a.py 'import builtins' 'builtins.sorted([])'
    put builtins.py ''
    run -0 broken --ban sorted
    is "$output" 'Does not use sorted: it is used at a.py:2'
}

@test "Python: an annotation is no use, and a method is not the builtin or module of its name" {
    put a.py 'import numpy' 'def f(xs: list[int]) -> dict: return numpy.sum(xs.copy())'
    run -0 broken --ban list,dict,sum,copy
    is "$output" ''
}
