"""Fields written by a plug-in that is not installed survive a change made without it."""

import msgspec

_IDENTITY = ("id", "name", "kind")


def keep_unknown(stored: bytes, understood: bytes, changed: bytes) -> bytes:
    """`changed`, plus whatever was in `stored` that did not make it into `understood`."""
    return msgspec.json.encode(_merge(*(msgspec.json.decode(body) for body in (stored, understood, changed))))


def _merge(stored: object, understood: object, changed: object) -> object:
    if isinstance(stored, dict) and isinstance(understood, dict) and isinstance(changed, dict):
        lost = {key: value for key, value in stored.items() if key not in understood}
        return lost | {key: _merge(stored.get(key), understood.get(key), value) for key, value in changed.items()}
    if isinstance(stored, list) and isinstance(understood, list) and isinstance(changed, list):
        pairs = list(zip(stored, understood, strict=False))
        return [_merge(*_take_match(pairs, element), element) for element in changed]
    return changed


def _take_match(pairs: list[tuple[object, object]], element: object) -> tuple[object, object]:
    same = [pair for pair in pairs if pair[1] == element]
    alike = same or [pair for pair in pairs if _identity(pair[1]) == _identity(element) is not None]
    if not alike:
        return None, None
    pairs.remove(alike[0])
    return alike[0]


def _identity(element: object) -> object:
    return next((element[key] for key in _IDENTITY if key in element), None) if isinstance(element, dict) else None
