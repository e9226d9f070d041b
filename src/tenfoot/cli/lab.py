"""`sim`, `duel`, `delve`, `compare`, `try`, `sweep`, `tune` and `journey`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tenfoot.api import lab
from tenfoot.cli.flags import PATH, Folder, Json, Seed, any_campaign, flag_group
from tenfoot.cli.reports import NO_FILES, Files, deliver, progress_bar
from tenfoot.cli.terminal import storable
from tenfoot.errors import TenfootError
from tenfoot.formats.text import read_text
from tenfoot.house import loading
from tenfoot.lab.duels import VERSUS, two_in

Ruleset = Annotated[str, Parameter(help="Left out: the campaign’s.")]
Party = Annotated[str, Parameter(help="Such as “Ada, 2 fighters, cleric 3”. Left out: the campaign’s, else four.")]
Foes = Annotated[str, Parameter(help="Such as “6 goblins, 1d4 wolves”. Left out: the encounter in progress.")]
Tactics = Annotated[str, Parameter(help="Such as “targets=focus, spells=never, run=half-down”.")]
Fresh = Annotated[
    bool | None, Parameter(negative="--no-fresh", help="Classes are rolled anew for each run. --no-fresh: just once.")
]
Rules = Annotated[str, Parameter(help="Changes to the house rules, as OPTION=VALUE; or a whole .toml file."), PATH]
Via = Annotated[str, Parameter(metavar="PLACES", help="Landmarks to go by, with commas between.")]
Pace = Annotated[str, Parameter(help="slow, normal or fast.")]
Pair = Annotated[str, Parameter(metavar="TWO", help="Try a duel, such as “fighter vs orc”, in place of a fight.")]
Roll = Annotated[str, Parameter(help="Try a check or an action, exactly, in place of a fight.")]
Dungeon = Annotated[str, Parameter(metavar="NAME", help="Try a delve into this dungeon, in place of a fight.")]
Boldness = Annotated[str, Parameter(help="In a delve: cautious, steady, bold or reckless. Left out: steady.")]
InRoom = Annotated[str, Parameter(help="In a delve, the room whose own foes give way to --foes.")]
Workers = Annotated[int | None, Parameter(metavar="N", help="Left out: every core, if the work is long enough.")]


@flag_group
@dataclass(frozen=True)
class Running:
    runs: Annotated[int | None, Parameter(metavar="N", help="Left out: 2,000.")] = None
    workers: Workers = None
    cluster: Annotated[str, Parameter(metavar="ADDRESS", help="A Dask scheduler to send the work to.")] = ""
    seed: Seed = None

    @contextmanager
    def how(self, campaign: str) -> Iterator[lab.How]:
        how = lab.How(campaign=any_campaign(campaign), runs=self.runs, workers=self.workers, seed=self.seed)
        with progress_bar() as progress:
            yield how | lab.How(executor=self.cluster or None, progress=progress)


@flag_group
@dataclass(frozen=True)
class Fight:
    party: Party = ""
    foes: Foes = ""
    tactics: Tactics = ""
    fresh: Fresh = None


@flag_group
@dataclass(frozen=True)
class Danger(Fight):
    """A fight, a duel or a delve."""

    duel: Pair = ""
    dungeon: Dungeon = ""
    boldness: Boldness = ""
    room: InRoom = ""


@flag_group
@dataclass(frozen=True)
class Scenario(Danger):
    """Any of those, or a journey."""

    to: Annotated[str, Parameter(metavar="PLACE", help="Try a journey there, in place of a fight.")] = ""
    via: Via = ""
    pace: Pace = ""


# fmt: off


def sim(
    ruleset: Ruleset = "", /, *, fight: Fight = Fight(), rules: Rules = "",
    running: Running = Running(), files: Files = NO_FILES, campaign: Folder = "", json: Json = False,
) -> None:
    """Play a fight many times, and say how deadly it is.

    Examples:
      tenfoot sim bx --party "fighter,cleric" --foes "6 goblin"
      tenfoot sim --foes "2d4 orcs" --tactics run=half-down --runs 10000
    """
    wanted = files.checked()
    with running.how(campaign) as how:
        found = lab.sim(ruleset, rules=_text_of(rules), **asdict(fight), **how)
    deliver(found, wanted, json=json)


def duel(
    *who: Annotated[str, Parameter(name="[RULESET] FIRST SECOND", help="Each is a name, a class or a foe.")],
    tactics: Tactics = "", rules: Rules = "",
    simulate: Annotated[bool, Parameter(help="Do not try for an exact answer.")] = False, fresh: Fresh = None,
    running: Running = Running(), files: Files = NO_FILES, campaign: Folder = "", json: Json = False,
) -> None:
    """Give the exact odds of one against one.

    That is for one rolled pair. With too many ways for it to go it is simulated, and they are rolled anew each time.

    Examples:
      tenfoot duel bx fighter orc --seed 1
      tenfoot duel bx "fighter 3 (HP=20)" "ogre (HP=20)"
    """
    if who and VERSUS.search(who[-1]):
        who = (*who[:-1], *two_in(who[-1]))
    if len(who) not in (2, 3) or (len(who) == 2 and _is_ruleset(who[0])):
        raise TenfootError("A duel needs two. Write `tenfoot duel RULESET fighter orc`, quoting names with spaces.")
    ruleset, first, second = ("", *who)[-3:]
    wanted = files.checked()
    with running.how(campaign) as how:
        found = lab.duel(
            ruleset, first, second, tactics=tactics, rules=_text_of(rules), exact=not (simulate or fresh),
            fresh=fresh is not False, **how
        )
    deliver(found, wanted, json=json)


def delve(
    *dungeon: Annotated[str, Parameter(name="DUNGEON", help="Left out: the party’s, or the only one.")],
    party: Party = "", boldness: Boldness = "", tactics: Tactics = "", fresh: Fresh = None, rules: Rules = "",
    room: InRoom = "", foes: Annotated[str, Parameter(help="With --room: such as “6 goblins”.")] = "",
    journal: Annotated[str, Parameter(metavar="RUN", help="Tell one run: its number, any_lost or wipe_out.")] = "",
    running: Running = Running(), files: Files = NO_FILES, campaign: Folder = "", json: Json = False,
) -> None:
    """Send the party through a keyed dungeon many times, and say where it is deadly.

    Examples:
      tenfoot delve The Toll Barrow --boldness bold
      tenfoot delve The Toll Barrow --seed 1 --runs 100 --journal wipe_out
    """
    wanted = files.checked()
    with running.how(campaign) as how:
        found = lab.delve(
            " ".join(dungeon), party=party, boldness=boldness, tactics=tactics, fresh=fresh, room=room, foes=foes,
            rules=_text_of(rules), **how
        )
    deliver(found, wanted, json=json, journal=journal)


def compare(
    *sets: Annotated[str, Parameter(name="[RULESET] [BEFORE] AFTER", help="OPTION=VALUE,… or a .toml file."), PATH],
    scenario: Scenario = Scenario(), roll: Roll = "",
    running: Running = Running(), files: Files = NO_FILES, campaign: Folder = "", json: Json = False,
) -> None:
    """Try two sets of house rules on the same dice.

    Given one, it is compared with the rules as they are. OPTION=VALUE changes those, and a file replaces them whole.

    Examples:
      tenfoot compare bx splinter=off splinter=on --party "2 fighters, cleric" --foes "5 goblins"
      tenfoot compare gritty.toml --foes "2 ogres"
      tenfoot compare bx splinter=off --duel "fighter vs orc"
      tenfoot compare critical=off --roll "bx.attack bonus=1 ac=5"
    """
    ruleset, sets = _ruleset_among(sets)
    if len(sets) not in (1, 2):
        raise TenfootError("Give one or two sets of house rules, each as OPTION=VALUE or as a .toml file.")
    before, after = ("", *sets)[-2:]
    labels = [storable(before) or lab.AS_THEY_ARE, storable(after)]
    before, after = _text_of(before), _text_of(after)
    _must_be_by_itself(roll, scenario)
    wanted = files.checked()
    with running.how(campaign) as how:
        found = (
            lab.compare_odds(roll, before, after, ruleset=ruleset, labels=labels, campaign=how["campaign"]) if roll
            else lab.compare(ruleset, before, after, labels=labels, **asdict(scenario), **how)
        )
    deliver(found, wanted, json=json)


def try_rule(
    rule: Annotated[str, Parameter(help="A house rule in use, a recipe, OPTION=VALUE or a .toml file."), PATH], /, *,
    ruleset: Ruleset = "", party: Party = "",
    foes: Annotated[str, Parameter(help="Such as “6 goblins”. Left out: those met, else a fair fight.")] = "",
    running: Running = Running(), campaign: Folder = "", json: Json = False,
) -> None:
    """Say what one house rule does to the party.

    It gives exact odds without and with the rule, and the difference that it makes to a fight, if a fight reaches it.

    Examples:
      tenfoot try exploding-damage --ruleset bx
      tenfoot try "Tough recruits" --foes "2 ogres"
    """
    with running.how(campaign) as how:
        found = lab.try_rule(_text_of(rule), ruleset, party=party, foes=foes, **how)
    deliver(found, {}, json=json)


def sweep(
    ruleset: Ruleset = "", /, *,
    vary: Annotated[str, Parameter(metavar="OPTION", help="A switch, or OPTION=1..4, or OPTION=this,that.")] = "",
    scenario: Scenario = Scenario(), roll: Roll = "",
    running: Running = Running(), files: Files = NO_FILES, campaign: Folder = "", json: Json = False,
) -> None:
    """Try each value of an option, or each number of foes.

    Examples:
      tenfoot sweep bx --foes "2..10 goblins" --svg goblins.svg
      tenfoot sweep bx --vary front_rank=1..4 --foes "6 goblins"
      tenfoot sweep bx --duel "fighter 1..5 vs ogre"
    """
    _must_be_by_itself(roll, scenario)
    wanted = files.checked()
    with running.how(campaign) as how:
        found = (
            lab.sweep_odds(roll, vary, ruleset=ruleset, campaign=how["campaign"]) if roll
            else lab.sweep(ruleset, vary, **asdict(scenario), **how)
        )
    deliver(found, wanted, json=json)


def tune(
    ruleset: Ruleset = "", /, *,
    for_: Annotated[str, Parameter(name="--for", metavar="TARGET", help="Such as any_lost=0.25 or rounds=4.")],
    vary: Annotated[str, Parameter(metavar="OPTION", help="OPTION=1..4: an option, or a house rule’s setting.")] = "",
    danger: Danger = Danger(),
    running: Running = Running(), files: Files = NO_FILES, campaign: Folder = "", json: Json = False,
) -> None:
    """Find the number of foes, the level or the setting that gives the odds you want.

    Examples:
      tenfoot tune bx --for any_lost=0.25 --foes "1..16 goblins"
      tenfoot tune bx --for party_wins=90% --party "4 fighters 1..9" --foes "2 ogres"
      tenfoot tune --for any_lost=0.25 --dungeon "The Toll Barrow" --room 2 --foes "1..8 goblins"
    """
    wanted = files.checked()
    with running.how(campaign) as how:
        found = lab.tune(ruleset, for_, vary, **asdict(danger), **how)
    deliver(found, wanted, json=json)


def journey(
    *to: Annotated[str, Parameter(name="PLACE", help="Left out: where the party is going.")],
    via: Via = "", pace: Pace = "", rules: Rules = "",
    running: Running = Running(), files: Files = NO_FILES, campaign: Folder = "", json: Json = False,
) -> None:
    """Travel a route many times: its days, food and chance of getting lost.

    Examples:
      tenfoot journey the Belled Oak --via Wrenby --pace fast
    """
    wanted = files.checked()
    with running.how(campaign) as how:
        found = lab.journey(" ".join(to), via=via, pace=pace, rules=_text_of(rules), **how)
    deliver(found, wanted, json=json)


# fmt: on


def _must_be_by_itself(roll: str, scenario: Scenario) -> None:
    if roll and any(asdict(scenario).values()):
        raise TenfootError("A roll is tried by itself. Leave out --roll, or the flags of whatever else is tried.")


def _text_of(rules: str) -> str:
    return read_text(Path(rules)) + "\n" if rules.casefold().endswith(".toml") else storable(rules)


def _ruleset_among(words: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    if len(words) == 3 or (words and _is_ruleset(words[0])) or (len(words) == 2 and words[0].isidentifier()):
        return words[0], words[1:]
    return "", words


def _is_ruleset(word: str) -> bool:
    return word in loading.names() or word.endswith(".toml")
