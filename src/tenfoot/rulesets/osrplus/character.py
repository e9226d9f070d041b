"""Making characters, and telling when one is not by the book."""

from msgspec import Struct

from tenfoot.kit import Catalog, Option, Role, TenfootError, fills, on, random_name, rule, slots
from tenfoot.kit.characters import Joined, arm_with, character_made, level_limit, max_hp, starting_gear
from tenfoot.kit.fight import Met
from tenfoot.kit.world import add_dungeon, provision, sample_party
from tenfoot.rulesets.osrplus.abilities import ABILITIES
from tenfoot.rulesets.osrplus.fate import FATE
from tenfoot.rulesets.osrplus.figures import CALLINGS, SKILLS, Calling, max_mp, skill_named, skills_allowed
from tenfoot.rulesets.osrplus.gear import in_hand
from tenfoot.rulesets.osrplus.level import HP_A_LEVEL, MP_A_LEVEL, Gain, advance, open_to
from tenfoot.rulesets.osrplus.state import DATA, Attribute, Hero, Plus

POINTS = Option("attribute_points", 10, "osrplus.character", "What the attributes share.", least=0, most=18)
_HIGHEST, _TAGS_EACH = 6, 2


class Tags(Struct, frozen=True):
    tags: tuple[str, ...]


TAGS = Catalog("tags", Tags, DATA / "tags.toml")


@fills(slots.new_character)
@rule("osrplus.character")
def new_character(table: Plus, class_: str, level: int) -> Hero:
    """Mighty, Deft and Smart share 10 points, 0 to 6 each. HP is Mighty + 1. Defence is Deft + shield. MP is 2 × Smart
    for a mage, Deft + Smart for a cleric, Mighty + Smart for a psychic, and otherwise Mighty + Deft. A character has
    half Smart, rounded up, + 1 skills, and three fate points. The 10 points and the defence are read off published
    sheets.

    Ours: OSR+'s classes, kits, origins and spell lists are left out, and an ability is free text with a cost in MP. The
    skills, tags, gear and abilities that a generated character draws from are ours.
    """
    calling = CALLINGS.get(table, class_) if class_ else table.pick(list(CALLINGS(table).values()))
    who = Hero(name=random_name(table), calling=calling.name, fate=FATE(table))
    if level > level_limit(table, who):
        raise TenfootError(f"There are only {level_limit(table, who)} levels. Choose one of those.")
    for _ in range(POINTS(table)):
        attribute = table.pick([a for a in (*Attribute, calling.favours) if who.score(a) < _HIGHEST])
        setattr(who, attribute, who.score(attribute) + 1)
    who.hp, who.mp = max_hp(table, who), max_mp(table, who)
    starting_gear(table, who)
    _train(table, who, calling)
    character_made(table, who)
    for _ in range(1, level):
        _grow(table, who)
    return who


@fills(starting_gear)
def _outfit(table: Plus, who: Hero) -> None:
    arm_with(table, who, (CALLINGS.find(table, who.calling) or Calling("")).gear)
    provision(who)


def _train(table: Plus, who: Hero, calling: Calling) -> None:
    who.abilities = [ability for name in calling.abilities if (ability := ABILITIES.find(table, name))]
    who.skills = [skill] if (skill := in_hand(table, who).gear.skill) else []
    others = [name for name, skill in SKILLS(table).items() if not skill.weapon]
    who.skills += _draw(table, others, skills_allowed(who) - len(who.skills))
    who.story_tags = _draw(table, list(TAGS.get(table, "story").tags), _TAGS_EACH)
    who.weakness_tags = _draw(table, list(TAGS.get(table, "weakness").tags), _TAGS_EACH)


def _draw(table: Plus, deck: list[str], count: int) -> list[str]:
    return [deck.pop(table.pick(range(len(deck)))) for _ in range(min(count, len(deck)))]


def _grow(table: Plus, who: Hero) -> None:
    plain = [Gain.HP, Gain.MP, *(Gain(a) for a in Attribute if who.score(a) < _HIGHEST)]
    gain = table.pick(plain + [gain for gain in Gain if open_to(table, who, gain)])
    advance(table, who, gain, "" if gain in plain else table.pick(open_to(table, who, gain)))


def _top_up(table: Plus, who: Hero) -> None:
    """Someone typed in without HP or MP has all that their attributes give."""
    who.hp = who.hp or (0 if who.wounds else max_hp(table, who))
    who.mp = who.mp or max_mp(table, who)


@on(Joined)
def _on_joining(table: Plus, joined: Joined) -> None:
    for who in table.creatures([joined.who.id]):
        _top_up(table, who)
        who.fate = who.fate or (FATE(table) if who.role is Role.CHARACTER else 0)


@on(Met)
def _on_meeting(table: Plus, met: Met) -> None:
    for who in table.creatures([who.id for who in met.newcomers if who.kind]):
        _top_up(table, who)
        who.extra_hp += max(who.hp - max_hp(table, who), 0)


def warnings(table: Plus, who: Hero) -> list[str]:
    points = sum(who.score(attribute) for attribute in Attribute)
    gains = (
        max(points - POINTS(table), 0)
        + -(-who.extra_hp // HP_A_LEVEL)
        + -(-who.extra_mp // MP_A_LEVEL)
        + max(len(who.skills) - skills_allowed(who), 0)
        + len(who.specialisations)
    )
    faults = {
        "An attribute starts between 0 and 6.": any(not 0 <= who.score(a) < _HIGHEST + who.level for a in Attribute),
        f"The attributes come to {points}, and should share {POINTS(table)} points.": points < POINTS(table),
        f"That is more attribute points, skills, HP or MP than level {who.level} gives.": gains >= who.level,
        f"There are only {level_limit(table, who)} levels.": who.level > level_limit(table, who),
        f"{who.hp} HP is above their most, {max_hp(table, who)}.": who.hp > max_hp(table, who),
        "A character has two tags of each kind.": max(len(who.story_tags), len(who.weakness_tags)) > _TAGS_EACH,
        "A specialisation is a non-weapon skill that they have.": any(
            skill_named(table, name).weapon or not who.has_skill(name) for name in who.specialisations
        ),
    }
    return [fault for fault, found in faults.items() if found]


@fills(slots.character_facts)
def _facts(table: Plus, who: Hero) -> dict[str, object]:
    facts: dict[str, object] = {"class": who.calling, "level": who.level, "hp": who.hp, "mp": who.mp}
    return facts | {"scores": {it.value: who.score(it) for it in Attribute}, "skills": who.skills}


@fills(slots.stock_sample)
def _sample(table: Plus) -> None:
    sample_party(table, "Tollen")
    tower = add_dungeon(table, DATA / "belfry.toml")
    table.say("The lake has dropped, and {name} stands clear of it. Last night it rang.", name=tower.name)
