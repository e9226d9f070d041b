"""How a map's costs grow with its size. Run: python benchmarks/maps.py [--no-browser] [--no-generation]"""

import shutil
import sys
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from threading import Thread
from time import process_time

from tenfoot.campaign import Campaign
from tenfoot.web.app import make_app
from tenfoot.web.library import Library
from tenfoot.web.server import Server, listen
from tenfoot.world.hexes.generation import generate

MOST_TIMES = 12
FRAMES = 90

# Collects the milliseconds between frames.
WATCH = """() => {
    window.times = [];
    let last = performance.now();
    const frame = (now) => { times.push(now - last); last = now; requestAnimationFrame(frame); };
    requestAnimationFrame(frame);
}"""


def seconds(side: int, seed: int) -> float:
    start = process_time()
    generate(side, side, seed)
    return process_time() - start


def generation() -> float:
    generate(8, 8, 0)
    # Ten small maps take as long as one large, so that a busy machine disturbs both alike.
    pairs = [(mean(seconds(32, 10 * seed + n) for n in range(10)), seconds(100, seed)) for seed in range(7)]
    ratio = median(large / small for small, large in pairs)
    small, large = (median(times) for times in zip(*pairs, strict=True))
    print(f"generate  32 x 32: {small:.3f} s   100 x 100: {large:.3f} s   ratio {ratio:.1f} (most {MOST_TIMES})")
    return ratio


def playing(folder: Path, side: int) -> None:
    """CPU seconds for a day's travel and for reading the whole state."""
    with Campaign.create(folder, "bx", sample=True, seed=1) as campaign:
        campaign.do("map-generate", {"columns": side, "rows": side, "from_seed": 1})
        campaign.do("travel", {"heading": "north"})
        start = process_time()
        campaign.do("day", {"skip": True}, seed=1)
        day = process_time()
        campaign.show()
        print(f"play {side} x {side}: a day {day - start:.3f} s, show {process_time() - day:.3f} s")


def panning(library: Library, sides: list[int]) -> None:
    """Drags the Map page's own viewer to and fro, as it opens and then with the whole map in view."""
    from playwright.sync_api import sync_playwright

    listener = listen(0)
    server = Server(make_app(library))
    Thread(target=server.run, args=([listener],), daemon=True).start()
    root = f"http://127.0.0.1:{listener.getsockname()[1]}/c"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for side in sides:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{root}/{side}/map?key={library.key()}")
            page.wait_for_selector(".ground svg")
            page.evaluate(WATCH)
            for view in ("close", "whole"):
                if view == "whole":
                    with page.expect_response("**/ground"):
                        page.get_by_role("button", name="Whole map").click()
                page.wait_for_timeout(3000)
                page.mouse.move(850, 450)
                page.mouse.down()
                page.evaluate("times.length = 0")
                for x, y in ((400, 150), (850, 450)):
                    page.mouse.move(x, y, steps=FRAMES // 2)
                times = sorted(page.evaluate("times"))
                page.mouse.up()
                slow = times[len(times) * 95 // 100]
                print(f"pan {side} x {side}, {view}: median frame {median(times):.0f} ms, 95th centile {slow:.0f} ms")
            page.close()
    server.should_exit = True


if __name__ == "__main__":
    ratio = 0.0 if "--no-generation" in sys.argv else generation()
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for side in (32, 100):
            playing(Path(home, "campaigns", str(side)), side)
        if "--no-browser" not in sys.argv:
            panning(Library(Path(home)), [32, 100])
    sys.exit(ratio > MOST_TIMES)
