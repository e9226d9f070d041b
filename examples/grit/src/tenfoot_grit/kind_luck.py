from tenfoot import kit

luck = kit.check_named("odd.luck")


@kit.fills(luck)
def twice(table: kit.Table[kit.Creature]) -> object:
    """Roll for luck as usual. If it goes against the players, roll once more."""
    first = kit.original(luck)(table)
    return first if first is kit.outcome(luck, "for") else kit.original(luck)(table)
