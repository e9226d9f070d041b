"""One against one: solved exactly where the budget allows, and otherwise simulated."""

import re
from enum import StrEnum
from fractions import Fraction
from functools import partial
from itertools import product

from msgspec import Struct

from tenfoot.dice import OverBudget
from tenfoot.engine import timing
from tenfoot.engine.answerers import Chance
from tenfoot.engine.creatures import PARTY, Creature
from tenfoot.engine.enumerator import Budget, Checkpoint, Memory, Odds, exactly, weights_of
from tenfoot.engine.names import ambiguous
from tenfoot.engine.state import slug
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.game import lab_slots
from tenfoot.game.bestiary import foe_name, foe_names, make_foe, singular
from tenfoot.game.characters import move_to
from tenfoot.game.creature_index import Listed, roll_call
from tenfoot.game.editing import fill_in
from tenfoot.game.encounters import bring_in, must_be_fighting
from tenfoot.game.foe_lists import read_foes
from tenfoot.game.names import admit
from tenfoot.game.round import play_round
from tenfoot.lab.chain import Flow, Moves
from tenfoot.lab.fights import fight_out
from tenfoot.lab.findings import Findings, study
from tenfoot.lab.losses import Ignored, ignored_of, is_lost
from tenfoot.lab.party import Recruit, clear_the_table, described, fit_to_fight, is_calling, read_party, recruit
from tenfoot.lab.positions import Positions
from tenfoot.lab.runner import Work, on_a_worker
from tenfoot.lab.setting import Setting
from tenfoot.lab.tactics import Tactics, read_tactics
from tenfoot.lab.tally import Measure

BUDGET = 3_600_000
_AS_DATA = 5
"""A game that is written as data is slower to play, and so has this much less of it."""
_STEP_COST = 40
"""Setting a fight up and packing it away, counted in questions as the budget is."""
VERSUS = re.compile(r"(?i)\s+(?:vs?\.?|versus|against)\s+")
_FIGURES = re.compile(r"(.*?)\s*\(([^()]*=[^()]*)\)\s*", re.DOTALL)
_MID_ROUND, _NEW_ROUND = "mid-round", "new round"


class Outcome(StrEnum):
    FIRST = "first_wins"
    SECOND = "second_wins"
    BOTH_FALL = "both_fall"
    STALEMATE = "stalemate"


_ENDS = {end: -number for number, end in enumerate(product(Outcome, (False, True)), 1)}
"""The positions at which it is over, by how it ends and whether the first is lost."""
LOST = "any_lost"


class Duellist(Struct, frozen=True):
    """Someone in the campaign, a character to be rolled up or a foe, with any figures that are given them."""

    figures: dict[str, str]
    id: str = ""
    recruit: Recruit | None = None
    foe: str = ""

    def made(self, table: AnyTable, seed: str) -> Creature:
        if self.recruit:
            (who,) = recruit(table, [self.recruit], seed)
        elif self.foe:
            admit(table, who := make_foe(table, self.foe))
        else:
            (who,) = map(fit_to_fight, table.creatures([self.id]))
        fill_in(table, who, self.figures)
        return who


class Duel(Struct, frozen=True):
    setting: Setting
    tactics: Tactics
    measures: list[Measure]
    about: dict[str, str]
    anew: list[Duellist] = []
    """The two, to be made for each run. With none, they face each other in the setting."""
    ignored: list[Ignored] = []

    def play(self, seed: str) -> list[int]:
        table = self.setting.table(Chance(seed, self.tactics.answers))
        if self.anew:
            _face_off(table, self.anew, seed)
        _, rounds = fight_out(table, table.members(), self.tactics)
        end = _outcome(table) or Outcome.STALEMATE
        return [int(_loses(table, end)), *(int(end is each) for each in Outcome), rounds]


class Duelled(Struct, frozen=True):
    about: dict[str, str]
    seed: int
    titles: dict[str, str]
    outcomes: dict[str, Fraction]
    omitted: Fraction
    rounds: Fraction | None
    """Their mean. There is none if it may never end."""
    simulated: Findings | None = None
    any_lost: Fraction = Fraction()
    """The chance that the first is dead or out of play for good."""
    ignored: list[Ignored] = []

    @property
    def exact(self) -> bool:
        return self.simulated is None


def solved(duel: Duel, seed: int, work: Work) -> Duelled | None:
    """Nothing, if there are too many ways for it to go."""
    try:
        odds, rounds, lost = on_a_worker(partial(_solve, duel), work)
    except OverBudget:
        return None
    return Duelled(duel.about, seed, _titles(duel), odds.outcomes, odds.omitted, rounds, None, lost, duel.ignored)


def simulated(duel: Duel, seed: int, work: Work) -> Duelled:
    (found,) = study({"": duel}, seed, work)
    shares = {f.measure.name: Fraction(round(f.value * found.runs), found.runs) for f in found.figures}
    rounds, lost = shares.pop("rounds"), shares.pop(LOST)
    return Duelled(duel.about, seed, _titles(duel), shares, Fraction(), rounds, found, lost, duel.ignored)


def _titles(duel: Duel) -> dict[str, str]:
    return {measure.name: measure.title for measure in duel.measures}


def two_in(text: str) -> list[str]:
    """The two of “fighter vs orc”."""
    two = VERSUS.split(text)
    if len(two) != 2:
        raise TenfootError("A duel needs two. Write something like “fighter vs orc”.")
    return two


def stage(setting: Setting, seed: int, first: str, second: str, tactics: str = "", *, fresh: bool = False) -> Duel:
    """Each is someone in the campaign, a class or a foe, perhaps with figures: “fighter 3 (HP=20)”.

    A class or a foe is rolled up once, or with `fresh` for each run.
    """
    setting = setting.without_the_map()
    table = setting.table(Chance(seed))
    known = {slug(who.name): who for who in roll_call(table)}
    two = [_duellist(table, text, known) for text in (first, second)]
    made = _face_off(table, two, str(seed))
    chosen = read_tactics(table, tactics, to_the_end=True)
    if chosen.runs_away:
        raise TenfootError("A duel is fought to the end. Leave “run” out of the tactics, or simulate a fight.")
    names, told = [who.name for who in made], [described(table, who) for who in made]
    for at, (each, text) in enumerate(zip(two, (first, second), strict=True)):
        if fresh and not each.id:
            names[at] = each.recruit.title if each.recruit else names[at]
            told[at] = f"{text.strip()}, rolled anew for each duel"
    names = names if names[0] != names[1] else [f"{name} {at}" for at, name in enumerate(names, 1)]
    titles = (*(f"{name} wins" for name in names), "Neither is left", "Neither can win")
    measures = [Measure(o.value, title, rare=at > 1) for at, (o, title) in enumerate(zip(Outcome, titles, strict=True))]
    measures = [Measure(LOST, f"{names[0]} is lost"), *measures, Measure("rounds", "Rounds", chance=False, spread=True)]
    about = {"First": told[0], "Second": told[1], "Tactics": chosen.told}
    return Duel(
        setting if fresh else setting.after(table), chosen, measures, about, two * fresh, ignored_of(table, made)
    )


def _face_off(table: AnyTable, two: list[Duellist], seed: str) -> list[Creature]:
    one, other = (each.made(table, f"{seed} {place}") for place, each in enumerate(two))
    if one is other:
        raise TenfootError(f"{one.name} cannot fight themselves. Name someone else.")
    clear_the_table(table)
    for who in (one, other):
        table.state.add(who)
        move_to(table, who, None)
    move_to(table, one, table.group)
    one.side, one.hidden = PARTY, False
    bring_in(table, [other])
    return [one, other]


def _duellist(table: AnyTable, text: str, known: dict[str, Listed]) -> Duellist:
    found = _FIGURES.fullmatch(text)
    name, typed = (found[1], found[2].split(",")) if found else (text.strip(), [])
    figures = {label.strip(): value.strip() for label, _, value in (each.partition("=") for each in typed)}
    if not name:
        raise TenfootError("A duel needs two. Give each as a name, a class or a foe, or as “anyone”.")
    begun = [who for key, who in known.items() if key.startswith(f"{slug(name)}-") and not who.kind]
    if listed := known.get(slug(name)) or (begun[0] if len(begun) == 1 else None):
        return Duellist(figures, id=listed.id)
    if is_calling(table, name):
        wanted, *more = read_party(table, name)
        if more:
            raise TenfootError(f"“{name}” are too many for a duel. Simulate a fight, or put a level last: “fighter 3”.")
        return Duellist(figures, recruit=wanted)
    if begun and not singular(name, foe_names(table)):
        raise ambiguous(name, [who.name for who in begun])
    return Duellist(figures, foe=_one_foe(table, name))


def _one_foe(table: AnyTable, text: str) -> str:
    (count, name), *more = read_foes(text)
    if more or count != "1":
        raise TenfootError(f"“{text}” are too many for a duel. Name one foe, or simulate a fight.")
    return foe_name(table, name)


def _outcome(table: AnyTable) -> Outcome | None:
    up = {who.side == PARTY for who in table.everyone() if who.able}
    return None if len(up) == 2 else Outcome.FIRST if True in up else Outcome.SECOND if up else Outcome.BOTH_FALL


def solve(duel: Duel, budget: int = BUDGET) -> tuple[Odds[str], Fraction | None]:
    """Each outcome's chance and the mean of rounds, if it has one; or `OverBudget`."""
    return _solve(duel, budget)[:2]


def _loses(table: AnyTable, end: Outcome) -> bool:
    return is_lost(table, table.members()[0], beaten=end is Outcome.SECOND)


def _solve(duel: Duel, budget: int = BUDGET) -> tuple[Odds[str], Fraction | None, Fraction]:
    chain = _Chain(duel, Budget(budget // _AS_DATA if duel.setting.game else budget))
    flow = Flow(0, chain.moves_from, chain.budget)

    chances = {it.value: flow.total({_ENDS[it, False], _ENDS[it, True]}.__contains__) for it in Outcome}
    lost = flow.total({_ENDS[it, True] for it in Outcome}.__contains__)
    rounds = flow.total(lambda position: position > 0 and chain.positions.label(position) == _NEW_ROUND)
    return exactly(chances | {Outcome.STALEMATE.value: flow.endless}), None if flow.endless else rounds, lost


class _Chain:
    """The moves between positions, each found by playing the real round from one checkpoint to the next."""

    def __init__(self, duel: Duel, budget: Budget) -> None:
        table = duel.setting.table(Chance(0))
        self.positions = Positions(table)
        self.budget = budget
        self._answers = duel.tactics.answers
        self._memory = Memory()

    def moves_from(self, position: int) -> Moves:
        if position < 0:
            return [], 1
        step = partial(self._step, position)
        return weights_of(self.positions.table(position), step, self.budget, self._answers, self._memory)

    def _step(self, position: int, table: AnyTable) -> int:
        self.budget.spend(_STEP_COST)
        began, fight = table.now, must_be_fighting(table)
        try:
            if position:
                play_round(table)
            if outcome := _outcome(table):
                return _ENDS[outcome, _loses(table, outcome)]
            label = _NEW_ROUND
        except Checkpoint:
            label = _MID_ROUND
        _stop_the_clock(table, began)
        fight.round, fight.facts, table.group.prompts = lab_slots.round_like(table, fight.round), {}, []
        lab_slots.forget(table)
        return self.positions.after(position, table, label)


def _stop_the_clock(table: AnyTable, began: int) -> None:
    """Effects come nearer their ends, but it is always the same time of day."""
    if passed := table.now - began:
        table.group.time = began
        for bearer in timing.bearers(table):
            for effect in bearer.effects:
                if effect.until is not None:
                    effect.until -= passed
