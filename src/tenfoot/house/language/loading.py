"""Reading the language's sections of a file, and laying what they say on a rulebook."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from tenfoot.engine.answerers import Chance
from tenfoot.engine.creatures import Creature
from tenfoot.engine.house import GAME_FILE, LANGUAGE, FaultAt, Raw, at, located, section
from tenfoot.engine.marks import marks_of
from tenfoot.engine.names import slug
from tenfoot.engine.rulebook import Rulebook
from tenfoot.engine.rules import Rule, Whose
from tenfoot.engine.shapes import build
from tenfoot.engine.table import AnyTable, Table
from tenfoot.errors import TenfootError
from tenfoot.game.conditions import condition_names
from tenfoot.game.magic import listed_records
from tenfoot.game.marked_text import part_text
from tenfoot.house.language import actions
from tenfoot.house.language.casting import magic_answers
from tenfoot.house.language.checks import Check, WrittenCheck
from tenfoot.house.language.deeds import Deed, WrittenDeed
from tenfoot.house.language.effects.conditions import modified
from tenfoot.house.language.entries import SECTIONS, Entry, house_name, in_use, rulebook_entry
from tenfoot.house.language.formula.names import Glossary, Lexicon, Names
from tenfoot.house.language.formula.reading import read_formula
from tenfoot.house.language.formula.values import CREATURE, ITEM, TRUTH, Formula, Scope
from tenfoot.house.language.lasting import ending_rules
from tenfoot.house.language.laying import Layer
from tenfoot.house.language.library import Bearing, Library, Record, items_of, shipped
from tenfoot.house.language.magic_in_words import wording_answers
from tenfoot.house.language.members import creature_members, item_members
from tenfoot.house.language.moments import moments
from tenfoot.house.language.records import Variant, WrittenCondition, WrittenPower, WrittenRules, rules_in
from tenfoot.house.language.relations import relations
from tenfoot.house.language.rules import NOBODY, SELF, LaidRule, read_rule
from tenfoot.house.language.sentences import sentences_of
from tenfoot.house.language.spells import WrittenSpell, must_have_no_like
from tenfoot.house.language.surroundings import SURROUNDINGS
from tenfoot.house.language.tracks import Track, WrittenTrack
from tenfoot.house.language.words import words_for

S = TypeVar("S")
MOST_RECORDS = 500


class Language:
    """All that the language means under one rulebook."""

    def __init__(self, book: Rulebook) -> None:
        self.written, self._margins = in_use(book)
        self.book, self.library = book, Library(self.written, lambda: self.names, self._listed)
        self.game_entries: list[Entry] = []
        self.game_rules: list[LaidRule] = []
        """Those of a game that is written as data. `entries` and `rules` are the house's."""
        self.checks: list[Check] = []
        self.sheet: dict[str, dict[str, Formula]] = {}
        """The figures that such a game puts on its sheet, by section."""
        self.idle: dict[str, str] = {}
        """The steps that such a game never comes to, each with what to write in place of a rule on it."""
        self.entries: list[Entry] = []
        self.rules: list[LaidRule] = []
        self.deeds: list[Deed] = []
        self.tracks: list[Track] = []
        self._features: list[tuple[Formula, Variant]] = []

    def _listed(self) -> dict[str, Raw]:
        return listed_records(_bare_table(self.book)) if self.book.house.data else {}

    @cached_property
    def lexicon(self) -> Lexicon:
        """Drawn up only when first wanted, as most commands under most rules never want it."""
        lexicon, library = Lexicon(_bare_table(self.book), self.borne), self.library
        inflicted = _inflicted([self.written, self.book.house, library.sections])
        lexicon.conditions += [
            *condition_names(lexicon.table),
            *inflicted,
            *(it.title for it in library.conditions.values()),
        ]
        lexicon.powers += [record.title for record in library.powers.values()]
        lexicon.items += [item for record in library.powers.values() for item in items_of(record) if "*" not in item]
        for name, gear in self.book.catalogs["gear"][0].raw.items() if self.book.ruleset.written else ():
            lexicon.items += [name, *gear.get("qualities", ())]  # Its rules may name one that the house has removed.
        for name, record in library.conditions.items():
            lexicon.settings_of[name] = list(it) if isinstance(it := record.raw.get("settings"), dict) else []
        lexicon.spells = library.spells
        lexicon.moments = moments(lexicon)
        lexicon.members = {CREATURE: creature_members(lexicon), ITEM: item_members()}
        lexicon.relations = relations(lexicon)
        return lexicon

    @cached_property
    def names(self) -> Names:
        book, game = self.book, self.book.ruleset.written
        named = (*(game.records.settings if game else ()), *book.house.settings)
        settings = {name: book.settings.get(name, book.options[name].default) for name in named}
        facts = Glossary((name, replace(it, words=words_for(self.lexicon, name))) for name, it in SURROUNDINGS.items())
        names = vars(self)["names"] = Names(self.lexicon, facts, NOBODY, Glossary(settings))
        of_powers = [Track(name, build(WrittenTrack, name, raw)) for name, raw in shipped()["figures"].items()]
        for track in of_powers:
            self._name_figure(track)
        for track in of_powers:
            track.read(names)
        return names

    def read(self) -> None:
        """Everything is named before anything is read, so that the order of the file does not matter."""
        house = self.written
        if sum(len(getattr(house, name)) for name in LANGUAGE) > MOST_RECORDS:
            raise TenfootError(
                f"There may be at most {MOST_RECORDS} rules, figures, conditions, powers, actions and spells."
            )
        self._each("figures", WrittenTrack, self._name_track)
        self._each("checks", WrittenCheck, self._read_check)
        self._each("figures", WrittenTrack, self._read_track)
        self._each("actions", WrittenDeed, self._read_deed)
        self._each("rules", WrittenRules, self._read_rule)
        self._each("conditions", WrittenCondition, self._read_condition)
        self._each("powers", WrittenPower, self._read_power)
        self._each("spells", WrittenSpell, self._read_spell)
        self.rules[:0] = ending_rules(self.names)

    def _each(self, name: str, kind: type[S], read: Callable[[str, S], None]) -> None:
        for title, written in getattr(self.written, name).items():
            self.lexicon.reading = name, title
            game = self.book.ruleset.written if (name, title) in self._margins else None
            with located(game.text, GAME_FILE) if game else nullcontext(), at(name, title):
                if not title.strip() or len(title) > 80:
                    raise TenfootError("Give it a name of 1 to 80 characters.")
                if sum(slug(title) == slug(other) for other in getattr(self.written, name)) > 1:
                    raise TenfootError(f"“{title}” is given twice, spelt in two ways. Keep one.")
                section(f"{name}.NAME", written)
                if name in self.library.sections:
                    must_have_no_like(written := self.library.sections[name][title], self.library.sections[name])
                read(title, build(kind, title, written))

    def _name_track(self, name: str, written: WrittenTrack) -> None:
        self.names.must_be_free(name)
        self.tracks.append(track := Track(name, written))
        self._name_figure(track)

    def _name_figure(self, track: Track) -> None:
        lexicon, of = self.lexicon, track.written.of
        known = lexicon.party_figures if of == "party" else lexicon.members[ITEM if of == "item" else CREATURE]
        if track.name in known:
            raise TenfootError(f"There is a figure called “{track.name}” already. Rename this, or write a rule on it.")
        for member in track.members():
            known[member.name] = member
            if of == "party":
                self.names.facts[member.name] = track.as_fact(member)

    def _read_track(self, name: str, written: WrittenTrack) -> None:
        track = next(track for track in self.tracks if track.name == name)
        track.read(self.names)
        laid = []
        for key, rule in track.rules():
            with at(key):
                moment = self.lexicon.moments.get(str(rule.on))
                is_anyones = moment and "who" not in moment.facts and written.of != "party"
                laid += read_rule(name, replace(rule, each="everyone" if is_anyones else ""), self.names)
        for each in laid:
            each.untold = ""
        self._enter(Entry("figures", name, written.about, [track.said], written.secret, laid), laid)

    def _read_check(self, title: str, written: WrittenCheck) -> None:
        margin = self._margins.get(("checks", title))
        if margin and margin.part_of:
            raise TenfootError("A check has an entry of its own. Take out `part_of`, or make the other part of this.")
        check = Check(title, name := self._rule_name(), written, self.names, Whose.AUTHOR if margin else Whose.HOUSE)
        self.checks.append(check)
        self.lexicon.members[CREATURE][f"{title} check"] = check.member()
        for twin in [it for it in self.book.layers if name in (rule.name for rule in marks_of(it, Rule))]:
            self.book.play_through(check.step, twin)
        self.book.add(check.step)
        if written.button:
            actions.must_be_free(self.book, title, "check")
            self.book.add(check.command())
        self._enter(Entry("checks", title, written.about, [check.said], False, call=check.step), [])

    def _read_rule(self, title: str, written: WrittenRules) -> None:
        """One of a game's may be only words, for what is left to the referee."""
        laid, parts = [], [*rules_in(written)]
        for keys, rule in parts or ([] if ("rules", title) in self._margins else [((), written)]):
            with at(*keys):
                laid += read_rule(title, replace(rule, secret=rule.secret or written.secret), self.names)
        self._enter(Entry("rules", title, written.about, sentences_of(laid), written.secret, laid), laid)

    def _read_condition(self, title: str, written: WrittenCondition) -> None:
        for kind in written.modifiers:
            with at("modifiers", kind):
                modified(kind, self.names)
        variant = self.library.conditions[slug(title)].variant()
        self._enter(Entry("conditions", title, written.about, variant.sentences, written.secret, variant.rules), [])

    def _read_power(self, title: str, written: WrittenPower) -> None:
        """One that is `for` someone is laid as house rules are, and costs nothing to look for."""
        variant = self.library.powers[slug(title)].variant()
        sentences, laid = variant.sentences, []
        if written.for_ != "":
            with at("for"):
                names = replace(self.names.with_facts({"self": SELF, "who": SELF}), subject=SELF, rolls=False)
                self._features.append((test := read_formula(written.for_, names, TRUTH), variant))
            laid, sentences = variant.rules, sentences or [f"Anyone has this if {test.said}."]
            del self.library.powers[slug(title)]
        self._enter(Entry("powers", title, written.about, sentences, written.secret, variant.rules), laid)

    def _read_spell(self, title: str, written: WrittenSpell) -> None:
        self._enter(Entry("spells", title, written.about, self.library.spell(title).sentences, written.secret), [])

    def _read_deed(self, title: str, written: WrittenDeed) -> None:
        actions.must_be_free(self.book, title, "action")
        self.deeds.append(deed := Deed(title, written, self.names))
        doing = self.library.conditions[slug(title)] = Record(
            title, "conditions", {"rules": to_builtins(written.rules)}, lambda: self.names
        )
        sentences = [deed.said, *(f"While they do it: {it[0].lower()}{it[1:]}" for it in doing.variant().sentences)]
        entry = self._enter(
            Entry("actions", title, written.about, sentences, written.secret, doing.variant().rules), []
        )
        self.book.add(actions.command_for(deed, entry.name))

    def _rule_name(self) -> str:
        """That of the record which is being read."""
        name, title = self.lexicon.reading
        margin = self._margins.get((name, title))
        return self.book.ruleset.rule_name(margin.part_of or title) if margin else house_name(title)

    def _enter(self, entry: Entry, laid: list[LaidRule]) -> Entry:
        """Records of one name share an entry in the rulebook. The journal does not announce a game's own rules."""
        entry.name, entry.margin = self._rule_name(), self._margins.get((entry.section, entry.title))
        entries, rules = (self.game_entries, self.game_rules) if entry.margin else (self.entries, self.rules)
        entries.append(entry)
        rules += laid
        rule = self.book.rules[entry.name] = rulebook_entry([each for each in entries if each.name == entry.name])
        for each in entry.rules:
            each.entry, each.untold = rule, "" if entry.margin and entry.section != "powers" else each.untold
        return entry

    def borne(self, table: AnyTable, who: Creature) -> list[Bearing]:
        scope = Scope(table, (), who, "")
        return [*self.library.bearings(table, who), *(Bearing(it) for test, it in self._features if test.value(scope))]

    def standing(self) -> list[Variant]:
        return [variant for _, variant in self._features]

    def powers_shown(self, table: AnyTable, who: Creature) -> Iterator[tuple[str, str]]:
        for bearing in self.borne(table, who):
            variant = bearing.variant
            if not (bearing.effect or (variant.written.secret and table.for_players)):
                played = part_text(variant.about, brackets="")[0] or " ".join(variant.sentences)
                left = "" if table.for_players else variant.referee
                yield variant.title, f"{played} {left}".strip()


def _bare_table(book: Rulebook) -> AnyTable:
    return Table(book, Chance(0), journal=False)


def _inflicted(written: Any) -> Iterator[str]:
    """The name of every condition that anything in the file brings on."""
    if isinstance(written, Struct):
        written = [getattr(written, name) for name in (*LANGUAGE, "checks")]
    if isinstance(written, dict) and isinstance(name := written.get("condition"), str):
        yield name
    for part in written.values() if isinstance(written, dict) else written if isinstance(written, list) else ():
        yield from _inflicted(part)


def add_language(book: Rulebook) -> None:
    language = book.language = Language(book)
    is_written = any(getattr(language.written, name) for name in SECTIONS)
    if is_written:
        language.read()
    for answer in (*magic_answers(book, language.library), *wording_answers(language.library)):
        book.add(answer)
    for name, entry in book.house.data.get("monsters", {}).items():
        for text in entry["powers"] if isinstance(entry, dict) and isinstance(entry.get("powers"), list) else ():
            with at("data", "monsters", name, "powers"):
                try:
                    language.library.read_power(str(text))
                except FaultAt as fault:
                    raise TenfootError(f"In “{text}”: {fault}") from None
    layer = Layer(book, language.library, language)
    if is_written:
        layer.lay(book)


def in_force(book: Rulebook) -> Language | None:
    """None, for a rulebook that could not be loaded."""
    return book.language if isinstance(book.language, Language) else None


def language_of(book: Rulebook) -> Language:
    return in_force(book) or Language(book)
