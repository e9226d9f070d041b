"""The party's own map: the places it knows, where it believes them to be, and no grid."""

from tenfoot.printing.pen import Lettering, Point, compass, curve, feature_sign, scale_bar, sheet, signs, tag, use
from tenfoot.world.hexes.lore import family
from tenfoot.world.overworld.known import LANDMARK, PartyMap

_WIDTH = 1400
_MARGIN = 240
_LEAST_MILES = 18


def party_map_svg(believed: PartyMap, prefix: str = "known") -> str:
    """The drawing is fitted to its contents, so it holds nothing of the true map's origin."""
    known = sorted(((p.name, p.kind, p.east, p.south) for p in believed.places), key=lambda place: place[1] == LANDMARK)
    track, party = believed.track, believed.party
    xs, ys = zip(*([(x, y) for _, _, x, y in known] + [*track] + ([party] if party else []) or [(0, 0)]), strict=True)
    wide, tall = max(xs) - min(xs), max(ys) - min(ys)
    miles = max(wide, tall, _LEAST_MILES)
    # Past a few days' march the sheet grows, so that neighbouring names keep their room.
    scale = max((_WIDTH - 2 * _MARGIN) / miles, 24)
    width, height = max(wide * scale + 2 * _MARGIN, _WIDTH), max(tall * scale + 2 * _MARGIN, 800)

    def point(east: float, south: float) -> Point:
        x, y = (east - min(xs) - wide / 2) * scale, (south - min(ys) - tall / 2) * scale
        return round(width / 2 + x), round(height / 2 + y)

    drawn = tag("defs", signs(prefix)) + tag("rect", width=width, height=height, fill="paper")
    drawn += tag("rect", x=16, y=16, width=width - 32, height=height - 32, fill="none", stroke="pencil", stroke_width=3)
    if len(track) > 1:
        d = curve([point(*step) for step in track])
        drawn += tag("path", d=d, fill="none", stroke="accent", stroke_width=6, stroke_dasharray="1 16", kind="track")
    letters, spots = Lettering(30, width - 30), [point(x, y) for _, _, x, y in known]
    letters.reserve((width - 100, 110), 110, 160)
    for (name, kind, _, _), at in zip(known, spots, strict=True):
        drawn += use(f"{prefix}-{feature_sign(family(name) if kind == LANDMARK else kind)}", at)
        letters.reserve(at, 40, 36)
    if party:
        letters.reserve(point(*party), 40, 60)
    for (name, kind, _, _), (x, y) in zip(known, spots, strict=True):
        aside = 50 + min(len(name), 40) * 8
        around = [(x, y + 52), (x, y - 56), (x + aside, y), (x - aside, y), (x, y + 88), (x, y - 90)]
        letters.put(name, around, 32, insist=True, font_style="italic" if kind == LANDMARK else "")
    if party:
        x, y = point(*party)
        drawn += tag("g", use(f"{prefix}-party", (x, y), 0.7), kind="party")
    bar = 5 if miles < 40 else 10
    drawn += str(letters) + compass((width - 100, 130)) + scale_bar((60, height - 60), bar * scale, bar)
    return sheet((0, 0, width, height), "The party's map", drawn, "partymap")
