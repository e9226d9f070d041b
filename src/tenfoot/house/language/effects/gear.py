"""Effects on what someone carries."""

from tenfoot.engine.creatures import NPC, Creature
from tenfoot.engine.house import at, known_name
from tenfoot.errors import TenfootError
from tenfoot.game.coins import add_coins, show_coins
from tenfoot.game.gear import counted, item_called, receive
from tenfoot.game.money import coin_values, money, own_coins, spend
from tenfoot.game.outfit import read_outfit
from tenfoot.house.language.effects.harm import Upon
from tenfoot.house.language.effects.reading import THEM, Befalls, Done, Subject, Verb, verb
from tenfoot.house.language.effects.telling import read_text
from tenfoot.house.language.formula.names import Names, key_of
from tenfoot.house.language.formula.parts import possessive
from tenfoot.house.language.formula.reading import Written, read_formula, read_label
from tenfoot.house.language.formula.values import CREATURE, ITEM, NUMBER, Formula, Held, Scope
from tenfoot.house.language.relations import item_is, items_like
from tenfoot.house.language.wording import as_a_kind


@verb
class Give(Befalls, kw_only=True, frozen=True):
    """{ give = "Torch", count = "1d4" }: an item, listed or not. Also `like`, `ready` and `charges`.

    With label = "rune", it meets `it is 'rune'`.
    """

    give: str
    count: Written = 1
    like: str = ""
    ready: bool = False
    charges: Written = ""
    label: str = ""

    def upon(self, names: Names, they: Subject) -> Upon:
        with at("give"):
            name, said = read_text(str(names.setting(self.give)), names)
        with at("like"):
            like = self.like and read_label(self.like, names.lexicon.relations[ITEM, "is"].labels(), "item", names)
        count = self.formula("count", names, NUMBER)
        charges = self.formula("charges", names, NUMBER) if self.charges != "" else None

        def act(scope: Scope, who: Creature) -> None:
            if (number := count.value(scope)) <= 0:
                return
            items, coins = read_outfit(scope.table, name(scope))
            if coins:
                _earn(scope, who, {coin: each * number for coin, each in coins.items()})
            for called, each in items:
                item = item_called(scope.table, called, like)
                item.count, item.ready = min(each * number, 1_000_000), self.ready
                if self.label:
                    item.tag(self.label.lower())
                if charges:
                    item.charges = max(charges.value(scope), 0)
                receive(scope.table, who, item)

        return act, they(f"gain {as_a_kind(said)}" if count.fixed == 1 else f"gain {said} × {count.said}")


@verb
class Destroy(Verb, kw_only=True, frozen=True):
    """{ destroy = "Helmet" } or { destroy = "weapon" }: an item is gone. Also `count`, and `of` for whose."""

    destroy: str
    of: str = ""
    count: Written = 1

    quiet = True

    def read(self, names: Names) -> Done:
        with at("destroy"):
            items = self._items(names)
        count = self.formula("count", names, NUMBER)

        def run(scope: Scope) -> None:
            for it in items.all(scope):
                if it.owner and any(own is it.item for own in it.owner.items):
                    scope.name_the_rule()
                    it.owner.lose(it.item, number := min(max(count.value(scope), 0), it.item.count))
                    lost, secret = counted(it.item.name, number), it.owner.role is NPC
                    scope.table.say("{who} loses {item}.", who=it.owner, item=lost, secret=secret)

        return Done(run, f"{items.said} is lost" + (f" (× {count.said})" if count.fixed != 1 else ""))

    def _items(self, names: Names) -> Formula:
        """A fact such as `weapon` first. A label is of whoever `when` said had it, or else of `self`."""
        known, written = names.lexicon.relations[ITEM, "is"].labels(), str(names.setting(self.destroy))
        is_fact = (fact := names.facts.get(written)) and fact.type is ITEM
        if is_fact or not (written in known or written.startswith("'") or written.replace(" ", "").isalpha()):
            found = read_formula(written, names)
            if found.type is not ITEM:
                raise TenfootError(f"“{found.said}” is {found.kind}. Name an item.")
            return found
        test = item_is(label := read_label(written, known, "item", names))
        owner = read_formula(self.of, names) if self.of else names.holders.get(key_of(label))
        owner = owner or names.facts.get(THEM) or names.facts.get("self")
        if not owner or owner.type is not CREATURE:
            raise TenfootError('Whose is it? Say so, as in of = "target" or of = "party".')
        people = owner.all

        def value(scope: Scope) -> list[Held]:
            return [Held(who, item) for who in people(scope) for item in items_like(scope, who, test)[:1]]

        return Formula(ITEM, value, f"{possessive(owner.said)} {label}", many=True)


def _coins(key: str, written: dict[str, Written], names: Names) -> dict[str, Formula]:
    found = {}
    for coin, amount in written.items():
        with at(key, coin):
            found[known_name("coin", coin, coin_values(names.lexicon.table))] = read_formula(amount, names, NUMBER)
    return found


@verb
class Pay(Befalls, kw_only=True, frozen=True):
    """{ pay = { gp = "1d6 x 10" } }: they spend it, or all that they have. To refuse the poor, use `cost`."""

    pay: dict[str, Written]

    def upon(self, names: Names, they: Subject) -> Upon:
        coins = _coins("pay", self.pay, names)

        def act(scope: Scope, who: Creature) -> None:
            values = coin_values(scope.table)
            due = sum(max(amount.value(scope), 0) * values[coin] for coin, amount in coins.items())
            if paid := min(due, money(scope.table, who)):
                spend(scope.table, who, paid, scope.title)

        return act, they(f"pay {' and '.join(f'{it.said} {coin}' for coin, it in coins.items())}")


@verb
class Earn(Befalls, kw_only=True, frozen=True):
    """{ earn = { sp = "2d6" } }: coins come to them."""

    earn: dict[str, Written]

    def upon(self, names: Names, they: Subject) -> Upon:
        coins = _coins("earn", self.earn, names)

        def act(scope: Scope, who: Creature) -> None:
            _earn(scope, who, {coin: max(amount.value(scope), 0) for coin, amount in coins.items()})

        return act, they(f"gain {' and '.join(f'{it.said} {coin}' for coin, it in coins.items())}")


def _earn(scope: Scope, who: Creature, coins: dict[str, int]) -> None:
    add_coins(own_coins(scope.table, who), coins)
    scope.table.say("{who} gains {coins}.", who=who, coins=show_coins(coins), secret=who.role is NPC)
