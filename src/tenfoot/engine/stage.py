"""Who is here: the group in focus, its members and whoever they have met."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from tenfoot.engine.calendar import Calendar
from tenfoot.engine.creatures import DEAD, PARTY, Creature, Role
from tenfoot.engine.names import ending_so, meant
from tenfoot.engine.party import FIGHTING, REFEREE, Encounter, Game, Group, Player
from tenfoot.engine.state import State
from tenfoot.errors import unknown

C_co = TypeVar("C_co", bound=Creature, covariant=True)
N = TypeVar("N", bound=Encounter)


class Stage(Generic[C_co]):
    def __init__(self, state: State, creature_type: type[C_co]) -> None:
        self.state = state
        self.game = state.one(Game)
        self._groups = state.shelf(Group)
        self._encounters = state.shelf(Encounter)
        self._creatures = state.shelf(creature_type)
        self.creature: Callable[[str], C_co | None] = self._creatures.__getitem__
        """Anyone, by their id."""
        self.by_player = False
        """A player is doing this from their phone, and not the referee."""
        self.for_players = False
        """It holds only what the players know, and what is drawn from it goes to them."""

    @property
    def group(self) -> Group:
        return self._groups.get(self.game.focus) or self.state.one(Group, self.game.focus)

    @property
    def now(self) -> int:
        return self.group.time

    @property
    def calendar(self) -> Calendar:
        return self.state.one(Calendar)

    @property
    def encounter(self) -> Encounter | None:
        return self._encounters[self.game.focus]

    def fight(self, cls: type[N]) -> N | None:
        """The encounter, as the ruleset's own kind, if it has come to blows."""
        encounter = self._encounters[self.game.focus]
        return encounter if isinstance(encounter, cls) and encounter.mode is FIGHTING else None

    def groups(self) -> list[Group]:
        return [self.state.one(Group, id) for id in self.game.groups]

    def creatures(self, ids: Iterable[str]) -> list[C_co]:
        """Those of these that there are."""
        return [*filter(None, map(self.creature, ids))]

    def members(self) -> list[C_co]:
        """The whole group, even the dead and the parked."""
        return self.creatures(self.group.members)

    def party(self) -> list[C_co]:
        """The group's living members who are in play, animals and hirelings too."""
        return [who for who in self.members() if who.standing is not DEAD and not who.parked]

    def people(self) -> list[C_co]:
        return [who for who in self.party() if who.role is not Role.ANIMAL]

    def animals(self) -> list[C_co]:
        return [who for who in self.party() if who.role is Role.ANIMAL]

    def characters(self) -> list[C_co]:
        return [who for who in self.party() if who.role is Role.CHARACTER]

    def others(self) -> list[C_co]:
        """Everyone the group has met in this encounter, fallen or not."""
        encounter = self._encounters[self.game.focus]
        return self.creatures(encounter.others) if encounter else []

    def everyone(self) -> list[C_co]:
        """The whole group and all that it has met, in whatever state."""
        encounter = self._encounters[self.game.focus]
        return self._creatures.those(self.group.members + encounter.others if encounter else self.group.members)

    def present(self) -> list[C_co]:
        return self.party() + [who for who in self.others() if who.alive]

    def enemies(self, side: str = PARTY) -> list[C_co]:
        """Those of any other side who can still fight."""
        return [who for who in self.present() if who.side != side and who.able]

    def allies(self, side: str = PARTY) -> list[C_co]:
        return [who for who in self.present() if who.side == side and who.able]

    def named(self, name: str) -> C_co:
        """Anyone by their whole name, or someone at hand by the start of it."""
        near = self.everyone()
        found = meant(name, near) or self.creature(name) or self.creature(self.state.id_for(Creature, name))
        if found:
            return found
        near += [who for group in self.groups() if group is not self.group for who in self.creatures(group.members)]
        found = meant(name, near, begun=True) or ending_so(name, near)
        if found is None:
            raise unknown("one here called", name, (who.name for who in near))
        return found

    def player_of(self, who: Creature | None) -> Player:
        """The person who rolls and chooses for someone."""
        player = who and self.state.called(Player, who.lent_to or who.player)
        return player or self.state.one(Player, REFEREE)


AnyStage = Stage[Creature]
