"""Given the same public outcomes, two campaigns that differ only in secrets look the same to players.

Each step of a random game is played twice from one state, once with secrets added and once without. What is compared is
all that phones are drawn from, which is quicker than drawing them and misses less. The game moves from scene to scene,
and the players try each of their actions in turn.
"""

import difflib
from contextlib import suppress

import pytest

from tenfoot import TenfootError
from tenfoot.game.editing import editables, set_figure
from tenfoot.house import loading
from tenfoot.world.dungeon.key import Dungeon, Room
from tenfoot.world.overworld.journey import journey_of
from tests.support.secret_games import CANARY, SEEDS, TELLING, Game

STEPS_A_SCENE = 12


def run(table, action, **args):
    with suppress(TenfootError):
        table.rulebook.action(action).run(table, args)


def writings(table, rng):
    for who in table.members() + table.others():
        who.notes += CANARY
        for item in who.items[:1]:
            item.nature = CANARY
    table.group.prompts.append(CANARY)
    run(table, "note", text=CANARY, secret=True)
    run(table, "ruling", name=CANARY, text=CANARY, secret=True)
    run(table, "mark-room", text=CANARY, secret=True)
    run(table, "roll", expression=f"1d6 # {CANARY}", who=rng.choice(table.members()).name, secret=True)


def foes_figures(table, rng):
    for foe in table.others():
        for label, figure in editables(foe).items():
            if type(value := figure.value(foe)) is int and value > 0 and rng.random() < 0.5:
                set_figure(table, foe, label, str(value + 1))


def being_lost(table, _):
    if journey := journey_of(table):
        journey.lost = not journey.lost


def timers(table, rng):
    """Some run out during the move."""
    run(table, "timer", name=CANARY, lasts=rng.choice(["1 round", "1 turn", "900 days"]), then=CANARY, secret=True)
    run(table, "event", name=CANARY, on="tomorrow", text=CANARY, secret=True)


def conditions(table, rng):
    lasts, modifier = rng.choice(["", "1 round", "1 turn"]), rng.choice([0, 1, -1])
    who = [each.id for each in table.present()]
    run(table, "effect", who=who, name=CANARY, lasts=lasts, modifier=modifier, secret=True)


def hidden_foes(table, rng):
    if (before := len(table.others())) < 20:
        run(table, "meet", foes="2 goblins", hidden=True)
        for who in table.others()[before + 1 :]:
            who.name = CANARY


def unexplored_rooms(table, rng):
    for dungeon in table.state.all(Dungeon):
        dungeon.floors |= dict.fromkeys(range(3), CANARY)
        for room in dungeon.rooms:
            room.name += CANARY
        exits = [room.number for room in rng.sample(dungeon.rooms, min(len(dungeon.rooms), 2))]
        dungeon.rooms.insert(1, Room(number=f"9{len(dungeon.rooms)}", name=CANARY, exits=exits))


SECRETS = unexplored_rooms, writings, foes_figures, being_lost, timers, conditions, hidden_foes


def add_secrets(game):
    chosen = game.rng.sample(SECRETS, 3)
    game.campaign.apply("Secrets", lambda table: [secret(table, game.rng) for secret in chosen])
    return [secret.__name__ for secret in chosen]


def differences(one, other):
    lines = difflib.unified_diff(one.replace(",", ",\n").splitlines(), other.replace(",", ",\n").splitlines(), n=0)
    return [line.strip()[:160] for line in lines if line[0] in "+-"][2:14]


def leaks_in_a_step(game):
    """None if secrets changed what is public, so that the two cannot be compared."""
    campaign, plain = game.campaign, game.known()
    head, (name, args, move) = campaign.store.head, game.move()
    if name.startswith(TELLING):
        return None
    secrets = add_secrets(game)
    if (secretive := game.known()) != plain:
        game.go_back(head)
        return [("adding them", secrets, differences(plain, secretive))]
    public, *secretive = game.play(move)
    game.go_back(head)
    same_public, *shown = game.play(move)
    shown, secretive = "\n".join(shown), "\n".join(secretive)
    if public != same_public and secretive.count(CANARY) <= shown.count(CANARY):
        return None
    return [(name, args, secrets, differences(shown, secretive))] if shown != secretive else []


@pytest.mark.parametrize("rules", loading.names())
@pytest.mark.parametrize("seed", range(SEEDS))
def test_secrets_make_no_difference_to_what_players_see(tmp_path, rules, seed):
    game, steps = Game(tmp_path, rules, seed), []
    with game.campaign:
        for _ in game.scenes():
            steps += [leaks_in_a_step(game) for _ in range(STEPS_A_SCENE)]
            plain = game.screens()
            add_secrets(game)
            assert (secretive := game.screens()) == plain, differences(plain, secretive)
    leaks = [leak for step in steps for leak in step or ()]
    assert not leaks, "\n".join(map(str, leaks))
    assert steps.count(None) <= len(steps) // 2
