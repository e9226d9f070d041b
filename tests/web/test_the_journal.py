import html
import re

from litestar.testing import TestClient

from tenfoot.web.app import make_app
from tenfoot.web.library import Library


def test_a_search_is_paged_with_nothing_missed_or_repeated(tmp_path):
    library = Library(tmp_path)
    with library.open(library.create("Game", "odd", sample=False)) as campaign:
        campaign.apply("Many", lambda table: [table.say(f"{'R&D' if n % 2 else 'Mud'} #{n}.") for n in range(700)])
    found, link = [], "/c/game/journal?of=r%26d"
    with TestClient(make_app(library), base_url="http://127.0.0.1:8010") as client:
        while link:
            page = client.get(link, headers={"Authorization": f"Bearer {library.key()}"}).text
            panel = page.partition("The whole journal</h2>")[2].partition("</section>")[0]
            found += map(int, re.findall(r"#(\d+)\.</span>", panel))
            link = html.unescape("".join(re.findall(r'href="([^"]+)">Earlier', panel)))
    assert sorted(found) == list(range(1, 700, 2))
