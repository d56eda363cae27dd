"""Formulas give what exact fractions give, and with "arithmetic": "binary" what plain doubles give."""
import json
import math
import operator
import random
import subprocess
from fractions import Fraction

import tap
from commands import FRAY_CLI, CommandTest, needs_unix

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
# The manual promises exact results within this.
LARGEST_FRACTION = 10**10


def random_number(dice):
    """A number's text, and its value."""
    digits = dice.choice([1, 2, 2, 3, 4])
    places = dice.choice([0, 0, 1, 1, 2, 3])
    whole = dice.randrange(1, 10**digits)
    return f"{whole / 10**places:.{places}f}", Fraction(whole, 10**places)


def random_formula(dice, depth):
    """A formula, its exact value and its value in doubles; or None if a part is past the promise."""
    if depth == 0 or dice.random() < 0.2:
        text, value = random_number(dice)
        # A stat is not known beforehand, so the compiler cannot work the formula out itself.
        return (f"({text} + zero)" if dice.random() < 0.7 else text), value, float(text)
    left, right = random_formula(dice, depth - 1), random_formula(dice, depth - 1)
    sign = dice.choice(list(SIGNS))
    if not left or not right or (sign == "/" and 0 in right[1:]):
        return None
    exact = SIGNS[sign](left[1], right[1])
    size = max(abs(left[1]), abs(right[1])) if sign in "+-" else abs(exact)
    if size * exact.denominator**2 > LARGEST_FRACTION:
        return None
    return f"({left[0]} {sign} {right[0]})", exact, SIGNS[sign](left[2], right[2])


def random_formulas(count):
    dice = random.Random(1)
    found = []
    while len(found) < count:
        formula = random_formula(dice, dice.randrange(1, 5))
        if formula:
            found.append(formula)
    return found


def pack_expecting(conditions, **more):
    return {"format": "fray-pack", "version": 1, "id": "sums", **more,
            "stats": [{"id": "zero", "owner": "battle"}],
            "rules": [{"id": "main", "steps": []}],
            "encounters": [{"id": "yard", "rule": "main", "sides": [{"id": "alone"}]}],
            "tests": [{"id": f"part_{start}", "encounter": "yard", "expect": conditions[start:start + 200]}
                      for start in range(0, len(conditions), 200)]}


def shrink_stack():
    import resource  # Windows has none.
    resource.setrlimit(resource.RLIMIT_STACK, (512 << 10, 512 << 10))


class ArithmeticTest(CommandTest):
    def write(self, pack):
        (self.folder / "sums.fray.json").write_text(json.dumps(pack))

    def test_results_are_the_exact_fractions(self):
        formulas = random_formulas(3000)
        self.assertGreater(sum(float(exact) != double for _, exact, double in formulas), 300)
        self.write(pack_expecting([f"{text} = {float(exact)!r} and floor({text}) = {math.floor(exact)}"
                                   for text, exact, _ in formulas]))
        self.cli("test", "sums.fray.json")

    def test_a_whole_product_or_quotient_of_up_to_15_digits_is_exact(self):
        dice = random.Random(2)
        conditions = ["floor(1e14 * 1.15) = 115000000000000", "ceil(5e13 * 1.1) = 55000000000000",
                      "floor((1e14 + zero) * 115%) = 115000000000000",
                      "(3e14 + zero) * (1 / 3) = 1e14", "(9e15 + zero) + 1 - 9e15 = 1",
                      # A result that is truly not whole is left so.
                      "ceil((1e15 + 1 + zero) * 0.5) = 500000000000001",
                      "floor((1e14 + 6 + zero) * 1.15) = 115000000000006"]
        while len(conditions) < 600:
            text, factor = random_number(dice)
            other = dice.randrange(10**dice.randrange(8, 16)) * factor.denominator
            product = other * factor
            if max(other, product) < 10**15:
                conditions += [f"({other} + zero) * {text} = {product}", f"{product} / {text} = {other}"]
        self.write(pack_expecting(conditions))
        self.cli("test", "sums.fray.json")

    def test_binary_results_are_those_of_doubles(self):
        self.write(pack_expecting([f"{text} = {double!r}" for text, _, double in random_formulas(1000)],
                                  arithmetic="binary"))
        self.cli("test", "sums.fray.json")

    @needs_unix
    def test_the_deepest_formulas_need_no_large_stack(self):
        conditions = ["+".join(["zero"] + ["1"] * 1990) + " = 1990",
                      "(" * 1990 + "zero" + ")" * 1990 + " = 0",
                      "-" * 3980 + "(zero + 1) = 1",
                      "abs(" * 790 + "zero" + ")" * 790 + " = 0",
                      "not " * 990 + "zero = 0"]
        self.write(pack_expecting(conditions))
        done = subprocess.run([FRAY_CLI, "test", "sums.fray.json"], cwd=self.folder, capture_output=True,
                              text=True, preexec_fn=shrink_stack)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


if __name__ == "__main__":
    tap.main()
