"""How long an action takes to reach 50 phones, against one. Run: python benchmarks/phones.py

A real server on loopback holds the `bx` sample. The clock runs from sending the referee's action until the last phone
has the whole of its new screen. The phones are sockets, so a browser's drawing is not counted.
Every action here changes every screen. A condition on the whole party changes every sheet too, and is the worst case.
"""

import asyncio
import json
import statistics
import tempfile
import threading
import time
from pathlib import Path

from tenfoot.campaign import Campaign
from tenfoot.web.app import make_app
from tenfoot.web.library import Library
from tenfoot.web.server import Server, listen

PHONES, ROUNDS, ACTIONS, TARGET, LIMIT = 50, 2, 4, 3, 240


async def request(port, line, key, body=b""):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
    head = f"{line} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\nContent-Length: {len(body)}\r\n\r\n"
    writer.write(head.encode() + body)
    return reader, writer


async def next_screen(reader):
    await reader.readuntil(b"event: screen")
    await reader.readuntil(b"\n\n")


def a_condition(who):
    return [("effect", {"who": who, "name": "Wet"}), ("end-effect", {"who": who, "effect": "Wet"})]


def time_passing(_):
    return [("wait", {"time": "1 minute"})] * 2


def a_condition_on_all(_):
    return [("effect", {"who": "party", "name": "Wet", "modifier": modifier}) for modifier in (1, -1)]


async def reach(port, key, links, orders):
    phones = [await request(port, f"GET /api{link.root}/events", link.key) for link in links]
    for reader, _ in phones:
        await next_screen(reader)
    taken = []
    for action, args in orders * (ACTIONS // 2):
        start = time.perf_counter()
        body = json.dumps({"action": action, "args": args}).encode()
        _, referee = await request(port, "POST /api/c/game/do", key, body)
        for reader, _ in phones:
            await next_screen(reader)
        taken.append(time.perf_counter() - start)
        referee.close()
    for _, writer in phones:
        writer.close()
    return taken


async def compare(port, key, links, orders):
    one, all_ = [], []
    for _ in range(ROUNDS):
        one += await reach(port, key, links[:1], orders)
        all_ += await reach(port, key, links, orders)
    return statistics.median(one), statistics.median(all_)


def measure(home, deed, *, a_character_each):
    with Campaign.create(home / "campaigns" / "game", "bx", sample=True, seed=1) as campaign:
        with campaign.looking() as table:
            party = [who.name for who in table.characters()]
        for n in range(PHONES):
            if n < len(party):
                campaign.do("assign", {"who": party[n], "player": f"p{n}"})
            elif a_character_each:
                campaign.do("generate", {"player": f"p{n}"}, seed=n)
    app = make_app(Library(home))
    seats = PHONES if a_character_each else len(party)
    links = [app.state.links.of(campaign.folder.resolve(), f"p{n % seats}") for n in range(PHONES)]
    server, listener = Server(app), listen(0)
    port = listener.getsockname()[1]
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        return seats, *asyncio.run(asyncio.wait_for(compare(port, app.state.key, links, deed(party[0])), LIMIT))
    finally:
        server.should_exit = True
        thread.join()


def main():
    print(f"Medians of {ROUNDS * ACTIONS} actions, interleaved. The target is {TARGET} times one phone.")
    cases = (False, a_condition), (True, a_condition), (True, time_passing), (True, a_condition_on_all)
    for a_character_each, deed in cases:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            seats, one, all_ = measure(Path(home), deed, a_character_each=a_character_each)
        figures = f"one {one * 1000:.0f} ms, {PHONES} phones {all_ * 1000:.0f} ms, {all_ / one:.1f} times"
        print(f"{seats:>2} players, {deed.__name__.replace('_', ' ')}: {figures}", flush=True)


if __name__ == "__main__":
    main()
