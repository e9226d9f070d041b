"""People answer: with real dice, a total, a bare outcome or a choice.

Nothing waits in memory. With no answer to hand the action stops, and is later run again from the top with the
answers so far, random ones included, so that running it again is never a reroll.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct

from tenfoot.dice import Faces, OutOfFaces
from tenfoot.engine.acting import Need
from tenfoot.engine.answerers import Chance
from tenfoot.engine.creatures import Creature, Mortal
from tenfoot.engine.figures import sources_of, total_of
from tenfoot.engine.parameters import match_choice
from tenfoot.engine.party import Player
from tenfoot.engine.questions import Ask, Choice, Declared, Throw
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError

AUTO = "auto"
AUTO_ALL = "auto-all"
EVERYONE = "*"
_TOLD = "told"
_FACE = re.compile(r"[-+]?[0-9]{1,9}")
_TOTAL = re.compile(r"=[-+]?[0-9]{1,9}")


class Question(Struct, kw_only=True):
    key: str
    """Two questions with the same key take the same answer."""
    text: str
    person: str
    """The id of the player asked."""
    dice: str = ""
    sides: tuple[int, ...] = ()
    modifiers: str = ""
    options: tuple[str, ...] = ()
    """The choices, or the outcomes that may be given in place of dice."""
    default: str = ""
    rule: str = ""
    kind: str = ""
    roll: str = ""
    """Who rolls which dice for what, whatever the target. An early answer is kept under this."""


class Answer(Struct, omit_defaults=True):
    key: str
    throw: Throw | None = None
    word: str = ""


class Answers(Struct, kw_only=True):
    """All that has been said towards one action."""

    given: list[Answer] = []
    spare: list[str] = []
    """Faces, totals and outcomes that no roll has used yet."""
    spare_from: str = ""
    """The player whose rolls they are for, or everyone's."""
    ask_all: bool | None = None
    """Ask for every roll, or for none, whatever each person usually does."""
    early: dict[str, str] = {}
    """What people have rolled ahead of their turn, by `Question.roll`."""


class Misread(TenfootError):
    """What was said is no answer to the question. The message tells nothing that the question did not."""


class Paused(Exception):
    def __init__(self, question: Question, needs: Mapping[str, Need] = {}) -> None:
        self.question = question
        self.needs = needs
        """What the question needs of each creature that it concerns, by id, to be worth answering."""


def _needs(table: AnyTable, by: Creature | None, kind: str) -> dict[str, Need]:
    """A blow is not decided once its striker is down, or its target is dead.

    The fallen still make saves; and even the dead do, where others may have yet to make the same.
    """
    needs, blow = {by.id: Need.ABLE} if by else {}, table.blow
    if by and kind == "save":
        is_theirs_alone = blow.weapon.aimed if blow else isinstance(by, Mortal) and not by.hp
        return {by.id: Need.ALIVE} if is_theirs_alone else {}
    if blow and (by is blow.who or kind == "defence"):
        return needs | {blow.target.id: Need.ALIVE, blow.who.id: Need.ABLE}
    return needs


def roll_key(ask: Ask) -> str:
    return "|".join((ask.by.id if ask.by else "", ask.kind, ask.dice.text))


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except TenfootError as error:
        raise Misread(str(error)) from None


def split_answer(text: str) -> list[str]:
    """“3, 5”, “3 5”, “=8”, “total 8” and “hit, 7” as separate words."""
    if not isinstance(text, str):
        raise TenfootError("Give real dice as text, such as “3,5”, “=8” or “hit”.")
    text = re.sub(r"(?:\btotal\b|=)\s*", " =", text.casefold().replace("−", "-"))
    text = re.sub(r"(?<=[^\W\d])\s+(?=[^\W\d])", "-", text)
    return [word for word in re.split(r"[\s,;]+", text) if word]


class Person(Chance):
    follows_rules = True
    attended = True

    def __init__(self, answers: Answers, seed: int | None = None, reply: tuple[str, str] | None = None) -> None:
        """`reply` is the key of the question last asked, and what was said to it."""
        super().__init__(seed)
        self.answers = answers
        self._earlier: dict[str, list[Answer]] = {}
        for answer in reversed(answers.given):
            self._earlier.setdefault(answer.key, []).append(answer)
        self._reply = reply
        self.asked = 0
        self.before_question: Callable[[int], None] = lambda number: None
        """Told how many questions have been answered, as each new one comes."""

    def throw(self, table: AnyTable, ask: Ask) -> Throw:
        key = "|".join((ask.by.id if ask.by else "", ask.kind, ask.label, ask.dice.text))
        answer = self._recall(key) or self._keep(self._answer_roll(table, ask, key))
        if answer.throw is None:
            raise Declared(answer.word)
        return answer.throw

    def choose(self, table: AnyTable, choice: Choice) -> str:
        key = "|".join((choice.prompt, *choice.options))
        if answer := self._recall(key):
            return answer.word
        person = table.player_of(choice.by)
        if (said := self._take_reply(key)) is not None:
            said = said.strip() or choice.default
            with reading():
                word = match_choice("answer", said, choice.options) if choice.options else said
            return self._keep(Answer(key, word=word)).word
        if choice.optional and not person.offers:
            return self._keep(Answer(key, word=choice.default)).word
        raise Paused(
            Question(
                key=key,
                text=choice.prompt,
                person=person.id,
                options=choice.options,
                default=choice.default,
                rule=table.rule_name,
            ),
            _needs(table, choice.by, choice.kind),
        )

    def told(self) -> int | None:
        spare = self.answers.spare
        answer = self._recall(_TOLD) or self._keep(
            Answer(_TOLD, word=spare.pop(0)[1:] if spare and _TOTAL.fullmatch(spare[0]) else "")
        )
        return int(answer.word) if answer.word else None

    def finish(self) -> None:
        if self.answers.spare:
            raise TenfootError(f"Too many dice: nothing asked for {', '.join(self.answers.spare)}. Leave them out.")

    def _answer_roll(self, table: AnyTable, ask: Ask, key: str) -> Answer:
        if ask.quiet:
            return Answer(key, super().throw(table, ask))
        answers, person = self.answers, table.player_of(None if ask.secret else ask.by)
        said = self._take_reply(key)
        if said is not None or (said := answers.early.pop(roll_key(ask), None)) is not None:
            with reading():
                return self._read_reply(table, ask, key, person, split_answer(said))
        if answers.spare_from == EVERYONE or (answers.spare and answers.spare_from == person.id):
            return self._read_spare(table, ask, key)
        is_asked = person.real_dice if answers.ask_all is None else answers.ask_all
        if not is_asked or (not ask.dice.sides and ask.dice.bounds[0] == ask.dice.bounds[1] is not None):
            return Answer(key, super().throw(table, ask))
        raise Paused(
            Question(
                key=key,
                text=ask.title,
                person=person.id,
                dice=ask.dice.text,
                sides=tuple(map(int, ask.dice.sides)),
                modifiers=sources_of(mod for mod in ask.mods if not mod.secret),
                options=tuple(table.outcomes),
                rule=table.rule_name,
                kind=ask.kind,
                roll=roll_key(ask),
            ),
            _needs(table, ask.by, ask.kind),
        )

    def _read_reply(self, table: AnyTable, ask: Ask, key: str, person: Player, words: list[str]) -> Answer:
        if words in ([AUTO], [AUTO_ALL]):
            if words == [AUTO_ALL]:
                self.answers.ask_all = False
            return Answer(key, super().throw(table, ask))
        if len(words) == 1 and len(ask.dice.sides) > 1 and _FACE.fullmatch(words[0]):
            return Answer(key, _given_total(ask, int(words[0]), 0))
        self.answers.spare, self.answers.spare_from = words, person.id
        return self._read_spare(table, ask, key)

    def _read_spare(self, table: AnyTable, ask: Ask, key: str) -> Answer:
        spare = self.answers.spare
        if spare and _TOTAL.fullmatch(spare[0]):
            shown = total_of(mod for mod in ask.mods if not mod.secret)
            return Answer(key, _given_total(ask, int(spare.pop(0)[1:]), shown))
        if spare and not _FACE.fullmatch(spare[0]):
            return Answer(key, word=self._read_outcome(table, ask))
        count = next((at for at, word in enumerate(spare) if not _FACE.fullmatch(word)), len(spare))
        faces = Faces(map(int, spare[:count]))
        try:
            rolled = ask.dice.roll(faces)
        except OutOfFaces as short:
            raise TenfootError(
                f"Too few dice: “{ask.title}” ({ask.dice.text}) needs another d{short.sides}. Give every face."
            ) from None
        del spare[: count - faces.left]
        return Answer(key, Throw(rolled.total, rolled.working, by_hand=True))

    def _read_outcome(self, table: AnyTable, ask: Ask) -> str:
        spare = self.answers.spare
        word = spare.pop(0)
        if not table.outcomes:
            raise TenfootError(f"“{word}” is no roll of {ask.dice.text}. Give the faces, or a total such as =7.")
        if spare and _FACE.fullmatch(spare[0]):  # In “hit, 7” the 7 is what the next roll came to.
            spare[0] = f"={spare[0]}"
        return match_choice("outcome", word, table.outcomes)

    def _recall(self, key: str) -> Answer | None:
        self.before_question(self.asked)
        self.asked += 1
        earlier = self._earlier.get(key)
        return earlier.pop() if earlier else None

    def _take_reply(self, key: str) -> str | None:
        if not self._reply or self._reply[0] != key:
            return None
        said, self._reply = self._reply[1], None
        return said

    def _keep(self, answer: Answer) -> Answer:
        self.answers.given.append(answer)
        return answer


def _given_total(ask: Ask, total: int, modifier: int) -> Throw:
    natural, (least, most) = total - modifier, ask.dice.bounds
    if least is not None and natural < least:
        raise TenfootError(f"“{ask.title}” comes to at least {least + modifier}, not {total}. Check the total.")
    if most is not None and natural > most and not ask.open_ended:
        raise TenfootError(f"“{ask.title}” comes to at most {most + modifier}, not {total}. Check the total.")
    return Throw(natural, f"{ask.dice.text} ({natural})", by_hand=True)
