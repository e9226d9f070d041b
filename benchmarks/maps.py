"""How generating and panning a map grow with its size. Run: python benchmarks/maps.py [--no-browser]"""

import shutil
import sys
from statistics import mean, median
from time import process_time

from tenfoot.printing.hexmap import map_svg
from tenfoot.world.hexes.generation import generate

MOST_TIMES = 12
FRAMES = 90

# Drags a map drawn at 70 pixels a hex across the window, and returns the milliseconds between frames.
PAN = """async frames => {
    const map = document.querySelector("svg"), times = [];
    map.style.cssText = `width: ${map.viewBox.baseVal.width * 0.35}px; will-change: transform`;
    for (let frame = -30, last = 0; frame < frames; frame++) {
        const step = Math.max(frame, 0);
        map.style.transform = `translate(${-4 * step}px, ${-12 * step}px)`;
        const now = await new Promise(requestAnimationFrame);
        if (frame >= 0) times.push(now - last);
        last = now;
    }
    return times;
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


def panning() -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for side in (32, 100):
            chart, start = generate(side, side, 1), process_time()
            svg = map_svg(chart)
            drawing = process_time() - start
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_content(f'<body style="margin: 0; overflow: hidden">{svg}')
            times = sorted(page.evaluate(PAN, FRAMES))
            page.close()
            print(
                f"pan {side} x {side}: drawn in {drawing:.2f} s, {len(svg) // 1000} kB; "
                f"median frame {median(times):.0f} ms, 95th centile {times[len(times) * 95 // 100]:.0f} ms"
            )


if __name__ == "__main__":
    ratio = generation()
    if "--no-browser" not in sys.argv:
        panning()
    sys.exit(ratio > MOST_TIMES)
