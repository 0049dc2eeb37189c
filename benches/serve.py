"""The explorer's first picture after a key, and its memory over 10,000 requests: python3 benches/serve.py NIMSCOPE"""

import http.client
import json
import statistics
import sys
from pathlib import Path
from urllib.parse import urlsplit

sys.path.append(str(Path(__file__).parents[1] / "tests/page"))

from browser import Browser
from explorer import Explorer

RULES: list[str] = ["1,4,k", "powers(k)", "squares", "1..n/2", "kayles", "wythoff", "fibonacci_nim", "left: 1,k; right: 2,3"]
# From the field's change to the frame after the one that draws the picture.
TIMED: str = """window.timed = new Promise((done) => game.addEventListener("input", ({ timeStamp }) => {
    const drawn = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
    picture.addEventListener("picture", drawn, { once: true });
}, { once: true })), 0"""


def first_pictures(page: Explorer) -> None:
    print("| rule | median ms | most ms |\n|---|--:|--:|")
    page.open(game="1")
    for rule in RULES:
        times = []
        for _ in range(9):
            page.type("game", "1")
            page.browser.evaluate(TIMED)
            page.browser.type("game", rule)
            times.append(page.browser.evaluate("timed"))
        print(f"| `{rule}` | {statistics.median(times):.0f} | {max(times):.0f} |")


def memory(page: Explorer) -> None:
    connection = http.client.HTTPConnection(urlsplit(page.url).netloc)
    for index in range(1, 10_001):
        route, game, values = [
            ("picture", f"{index % 97 + 1},{index},k", [["k", "1..40"], ["n", f"{index}..{index + 99}"]]),
            ("picture", f"(x,y) -> (x-1,y), (x,y-{index})", [["x", "0..39"], ["y", "0..59"]]),
            ("period", f"2,7,{index}", []),
            ("turn", "kayles", [["n", str(index % 200)]]),
            ("outline", f"1,{index},$", []),
        ][index % 5]
        question = json.dumps({"game": game, "values": values})
        connection.request("POST", f"/api/{route}", question, {"Content-Type": "application/json"})
        response = connection.getresponse()
        assert response.read() and response.status == (422 if route == "outline" else 200)
        if index in (100, 1000, 5000, 10_000):
            pages = int(Path(f"/proc/{page.server.pid}/statm").read_text().split()[1])
            print(f"after {index:,} requests: {pages / 256:.1f} MB")


browser = Browser()
try:
    browser.resize(1400, 900)
    for measure in (first_pictures, memory):
        explorer = Explorer(sys.argv[1], browser)
        try:
            measure(explorer)
        finally:
            explorer.close()
finally:
    browser.close()
