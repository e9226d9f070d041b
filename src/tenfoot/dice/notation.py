"""Reading dice notation into a tree.

expression = sum [comparison sum]
sum        = product {("+" | "-") product}
product    = signed {("*" | "x" | "/") signed}
signed     = ("+" | "-") signed | term {label}
term       = [number | "(" expression ")"] ["d" shape {modifier}] | number "in" number | function | group
"""

from __future__ import annotations

from collections.abc import Callable

from tenfoot.dice import operators
from tenfoot.dice.die import Die, Digits, Fudge, Shape
from tenfoot.dice.limits import MAX_DICE, MAX_LENGTH, MAX_NESTING, MAX_SIDES
from tenfoot.dice.modifiers import read_die_modifiers, read_group_modifiers
from tenfoot.dice.operators import COMPARISONS, Operator
from tenfoot.dice.scanner import Scanner
from tenfoot.dice.tree import Chain, Group, Node, Number, Place, Pool, Selection, division_by_zero, too_many_dice

_SUMS = {"+": operators.add, "-": operators.subtract}
_PRODUCTS = {
    "floor": {"*": operators.multiply, "x": operators.multiply, "/": operators.divide_down},
    "ceil": {"*": operators.multiply, "x": operators.multiply, "/": operators.divide_up},
}
_EXTREMES = {"min": operators.least, "max": operators.greatest}


class Reading(Scanner):
    """One expression, read whole: its `tree`, its `comment`, and its `layout`.

    The layout is the expression tidied and cut after each pool and group, which is where their dice are shown.
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        if len(text) > MAX_LENGTH:
            raise self.error(f"An expression may have at most {MAX_LENGTH:,} characters. Shorten it.", MAX_LENGTH)
        self.layout = [""]
        self.dice = 0  # The most that may be rolled, before rerolls and explosions.
        self._depth = 0
        self._rounding = "floor"
        self.tree = self._expression()
        if not self.token("#") and self.peek():
            raise self._unexpected("an operator such as + (or # before a comment)")
        self.comment = text[self.at :].strip()

    def _show(self, text: str) -> None:
        self.layout[-1] += text

    def _unexpected(self, wanted: str) -> Exception:
        found = self.text[self.at : self.at + 1]
        if not found:
            return self.error(f"The roll stops too soon: it needs {wanted}.")
        if found in "dDkK!" and self.text[: self.at][-1:].isspace():
            return self.error("Write dice and their modifiers without spaces, as in 4d6kh3, or join two rolls with +.")
        name = f"“{found}”" if found.isprintable() else f"U+{ord(found):04X}"
        return self.error(f"Cannot read {name} here: the roll needs {wanted}.")

    def _expression(self) -> Node:
        return self._chain(self._sum, COMPARISONS)

    def _sum(self) -> Node:
        return self._chain(self._product, _SUMS)

    def _product(self) -> Node:
        return self._chain(self._signed, _PRODUCTS[self._rounding])

    def _chain(self, read: Callable[[], Node], table: dict[str, Operator]) -> Node:
        first = read()
        steps: list[tuple[Operator, Node, Place]] = []
        while symbol := self.token(*table):
            place = (self.text, self.at - len(symbol))
            if steps and table is COMPARISONS:
                raise self.error("Only one comparison fits here. Put the other in brackets.", place[1])
            self._show(f" {'×' if symbol == 'x' else symbol} ")
            operand = read()
            if symbol == "/" and operand.bounds == (0, 0):
                raise division_by_zero(place)
            steps.append((table[symbol], operand, place))
        return Chain(first, steps) if steps else first

    def _nested(self, read: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.error(f"An expression may nest at most {MAX_NESTING} deep. Simplify it.", self.at - 1)
        node = read()
        self._depth -= 1
        return node

    def _signed(self) -> Node:
        if sign := self.token(*_SUMS):
            place = (self.text, self.at - 1)
            self._show(sign)
            return Chain(Number(0), [(_SUMS[sign], self._nested(self._signed), place)])
        node = self._term()
        while self.token("["):
            end = self.folded.find("]", self.at)
            if end < 0:
                raise self.error("This label is never closed. End it with ].", self.at - 1)
            self._show(f" [{self.text[self.at : end]}]")
            self.at = end + 1
        return node

    def _term(self) -> Node:
        start = self.at
        if self.take("{"):
            return self._group()
        if name := self.take(*_PRODUCTS, *_EXTREMES):
            return self._function(name)
        if self.take("("):
            count = self._listed("(", ")", several=False)[0]
        elif (number := self.number()) is not None:
            count = Number(number)
            self._show(str(number))
            if chance := self._chance(count, start):
                return chance
        elif self.peek() == "d":
            return self._pool(None, start)
        else:
            raise self._unexpected("a number or dice, such as 3d6")
        return self._pool(count, start) if self.peek() == "d" else count

    def _listed(self, opening: str, closing: str, *, several: bool) -> list[Node]:
        self._show(opening)
        nodes = [self._nested(self._expression)]
        while several and self.token(","):
            self._show(", ")
            nodes.append(self._nested(self._expression))
        if not self.token(closing):
            raise self._unexpected(f"a closing {closing}")
        self._show(closing)
        return nodes

    def _function(self, name: str) -> Node:
        place = (self.text, self.at - len(name))
        if not self.token("("):
            raise self._unexpected(f"a ( after {name}")
        if name in _EXTREMES:
            first, *others = self._listed(f"{name}(", ")", several=True)
            if not others:
                raise self.error(f"{name}() chooses among two or more values, as in {name}(1d6, 3).", place[1])
            return Chain(first, [(_EXTREMES[name], other, place) for other in others])
        outer, self._rounding = self._rounding, name
        node = self._listed(f"{name}(", ")", several=False)[0]
        self._rounding = outer
        return node

    def _group(self) -> Node:
        members = self._listed("{", "}", several=True)
        start = self.at
        selection = read_group_modifiers(self)
        if len(members) == 1 and self.at > start:
            raise self.error("Braces choose among whole rolls, as in {1d6,1d8}kh1. For dice, write 4d6kh3.", start)
        self._show_pool(start)
        return Group(members, selection)

    def _chance(self, chances: Node, start: int) -> Node | None:
        """The rest of `2-in-6`, if that is what the number begins."""
        before = self.at
        self.token("-")
        if not self.token("in"):
            self.at = before
            return None
        self.token("-")
        self.skip_spaces()
        sides = self._sides("2-in-6")
        self._show(f"-in-{sides}")
        self.layout.append("")
        die = self._counted(Pool(Number(1), Die(Shape(sides)), Selection(), (self.text, start)))
        return Chain(die, [(COMPARISONS["<="], chances, die.place)])

    def _pool(self, count: Node | None, start: int) -> Node:
        letter = self.at
        self.take("d")
        die = Die(self._shape(counted=count is not None))
        selection = read_die_modifiers(self, die)
        self._show_pool(letter)
        return self._counted(Pool(count or Number(1), die, selection, (self.text, start)))

    def _show_pool(self, start: int) -> None:
        self._show(self.folded[start : self.at].replace("df", "dF"))
        self.layout.append("")

    def _counted(self, pool: Pool) -> Pool:
        fewest, most = pool.count.bounds
        self.dice += pool.checked(max(fewest or 0, 0) if most is None else most) * len(pool.die.shape.draws)
        if self.dice > MAX_DICE:
            raise too_many_dice(pool.place)
        return pool

    def _shape(self, *, counted: bool) -> Shape:
        if self.take("%"):
            return Shape(100)
        if self.take("f"):
            return Fudge()
        sides = self._sides("3d6, d% or 4dF")
        return Digits(len(str(sides))) if sides in (66, 666) and not counted else Shape(sides)

    def _sides(self, example: str) -> int:
        start = self.at
        sides = self.number()
        if sides is None:
            raise self._unexpected(f"the number of sides, as in {example}")
        if not 1 <= sides <= MAX_SIDES:
            raise self.error(f"A die has from 1 to {MAX_SIDES:,} sides.", start)
        return sides
