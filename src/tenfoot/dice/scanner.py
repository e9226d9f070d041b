"""A cursor over the text of an expression."""

from __future__ import annotations

from tenfoot.dice.errors import DiceError
from tenfoot.dice.operators import COMPARISONS, Condition

# One character for one, so that positions in the folded text are positions in the original.
_FOLD = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ−–—‐‑‒﹣－×÷", "abcdefghijklmnopqrstuvwxyz--------x/")


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = text.translate(_FOLD)
        self.at = 0

    def error(self, reason: str, at: int | None = None) -> DiceError:
        return DiceError(reason, self.text, self.at if at is None else at)

    def peek(self) -> str:
        """The next character, or nothing at the end."""
        return self.folded[self.at : self.at + 1]

    def take(self, *words: str) -> str:
        """Step over the first of `words` that comes next and return it, or return nothing."""
        if not self.folded.startswith(words, self.at):
            return ""
        word = next(word for word in words if self.folded.startswith(word, self.at))
        self.at += len(word)
        return word

    def skip_spaces(self) -> None:
        while self.peek().isspace():
            self.at += 1

    def token(self, *words: str) -> str:
        """As `take`, after any spaces."""
        self.skip_spaces()
        return self.take(*words)

    def number(self) -> int | None:
        start = self.at
        while "0" <= self.peek() <= "9":
            self.at += 1
        return int(self.folded[start : self.at]) if self.at > start else None

    def signed_number(self, example: str) -> int:
        sign = -1 if self.take("-") else 1
        number = self.number()
        if number is None:
            raise self.error(f"A number is needed here, as in {example}.")
        return sign * number

    def condition(self, example: str) -> Condition | None:
        """A comparison and its target, or a bare number that must be matched."""
        if symbol := self.take(*COMPARISONS):
            self.skip_spaces()
            return Condition(COMPARISONS[symbol], self.signed_number(example))
        target = self.number()
        return None if target is None else Condition(COMPARISONS["="], target)

    def required_condition(self, example: str) -> Condition:
        return self.condition(example) or Condition(COMPARISONS["="], self.signed_number(example))
