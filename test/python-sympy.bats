#!/usr/bin/env bats
# sympy parses text by running it, and a test cannot know that an answer is text.
load python

@test "text that a test hands to sympy is a formula, and never code" {
    model <<'PY'
def text(formula): return formula
class Printed:
    def __init__(self, formula): self.formula = formula
    def __str__(self): return self.formula
PY
    check <<'PY'
import os, sympy as sp
x, y = sp.symbols("x y")
for formula, meant in [("2*x + 1/2", 2 * x + sp.S.Half), ("max(-3, 3) + sqrt(y)^2", 3 + y),
                       ("diff(f(x), x)", sp.Function("f")(x).diff(x)), ("1.5e2*pi", 150.0 * sp.pi),
                       ("Matrix([[x]])", sp.Matrix([x])), ("Symbol('y') < 1", y < 1)]:
    assert sp.sympify(model.text(formula)) == meant, formula
assert sp.parse_expr(model.text("x + x"), evaluate=False).args == (x, x)
uses = [sp.simplify, lambda text: sp.diff(text, x), lambda text: sp.parse_expr(text, evaluate=False),
        lambda text: sp.lambdify(x, sp.sympify(text))(0)]
for code in ["open('ran', 'w')", "__import__('os').mkdir('ran')", "sympify('open(\"ran\", \"w\")')",
             "lambdify((), Symbol('open(\"ran\", \"w\")'))()", "x.func.__new__.__globals__",
             "eval(chr(49))", "Function('op' + 'en')(x)"]:
    for use in uses:
        for answer in (model.text(code), model.Printed(code)):
            try:
                use(answer)
            except Exception:
                pass
            else:
                assert type(answer) is not str, code
            assert not os.path.exists("ran"), code
PY
}
