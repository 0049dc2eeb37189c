"""The page of `nimscope serve` in a real browser, against the commands. Run by .ci/pictures."""

import csv
import json
import os
import shlex
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from browser import Browser
from explorer import Explorer
from test_page import COLOURS, NIMSCOPE, nimscope, place

SLOW = "(x,y) -> (x-i,y) for i in 1..x if i*10^12+y in primes, (x,y-1)"


def answer(*words):
    return nimscope("solve", *words).strip()


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)
        cls.browser.resize(1400, 900)
        cls.page = Explorer(NIMSCOPE, cls.browser)
        cls.addClassCleanup(cls.page.close)

    def tearDown(self):
        self.assertEqual(self.browser.problems(self.page.url), [])

    def points(self):
        left, top = self.browser.corner()
        return [(left + x + 0.5, top + y + 0.5) for x in range(223, 800, 89) for y in range(23, 400, 71)]

    def compare(self, game, *flags):
        """Checks the readout at many points with `solve`, and gives their places."""
        readouts = [self.browser.point(*point) for point in self.points()]
        readouts = [own for own in readouts if " · " in own]
        places = [place(own) for own in readouts]
        self.assertGreater(len(places), 5)
        rows = [",".join(places[0]), *(",".join(map(str, own.values())) for own in places)]
        with tempfile.NamedTemporaryFile("w") as file:
            print(*rows, sep="\n", file=file, flush=True)
            wins = answer(game, *flags, "--input", file.name, "--print", "win").split()
        self.assertEqual(["1" if "wins" in own else "0" for own in readouts], wins)
        return places

    def test_every_example_has_a_picture_and_no_error(self):
        self.page.open()
        self.assertEqual(self.browser.element("game", "value"), "1,2,k")
        for index in range(1, self.browser.element("examples", "length")):
            self.page.choose("examples", self.browser.element("examples", f"options[{index}].value"))
            self.assertEqual(self.browser.evaluate("document.querySelector('.error')?.textContent"), None, index)
            self.assertIn(self.browser.element("game", "value"), self.browser.evaluate("document.title"))

    def test_the_picture_follows_the_rule_and_survives_an_error(self):
        self.page.open(game="1,2,k")
        self.compare("1,2,k")
        self.page.type("game", "2,5,k")
        self.compare("2,5,k")
        drawn = dict(zip(self.points(), self.browser.colours(self.points()), strict=True))
        wins = [(COLOURS[own], "wins" in self.browser.point(*at)) for at, own in drawn.items() if own in COLOURS]
        self.assertEqual(set(wins), {("0", False), ("1", True)})
        self.page.type("game", "2,5,$k")
        self.assertEqual(self.browser.evaluate("document.querySelector('#marks mark').textContent"), "$")
        self.assertTrue(self.browser.text("problem"))
        self.compare("2,5,k")

    def test_sliders_axes_and_the_convention(self):
        self.page.open(game="a,b,k")
        self.page.choose("y", "k")
        self.page.choose("v.a.slider", "6")
        self.browser.evaluate("document.querySelector('[value=misere]').click()")
        self.page.settle()
        self.assertEqual({own["a"] for own in self.compare("a,b,k", "--misere")}, {7})
        self.page.choose("x", "b")
        self.page.choose("y", "n")
        places = self.compare("a,b,k", "--misere")
        self.assertLess(places[0]["n"], places[1]["n"])

    def test_folding_at_the_period_lines_the_columns_up(self):
        self.page.open(game="2,5,7", width="23")
        self.assertIn("period 22", self.browser.text("period"))
        self.page.push("fold")
        places = self.compare("2,5,7")
        self.assertEqual((places[1]["n"] - places[0]["n"]) % 22, 0)

    def test_it_reaches_far_heaps_where_a_period_is_proved_and_only_there(self):
        self.page.open(game="1,4,k")
        self.page.type("go", "10^18-50")
        self.browser.press("Enter")
        self.browser.until("location.hash.includes('view=99999')")
        self.page.settle()
        self.assertGreater(min(own["n"] for own in self.compare("1,4,k")), 10**18 - 100)
        self.browser.element("map", "focus()")
        for _ in range(60):
            self.browser.press("-")
        self.page.settle()
        self.assertEqual(self.browser.text("notice"), "")
        self.assertRegex(self.browser.point(*self.points()[7]), r"n = \d{17,}\.\.\d+ · .* lose")
        self.page.type("game", "squares,k")
        self.assertTrue(self.browser.text("problem"))

    def test_the_address_holds_the_state(self):
        self.page.open(game="1,2,k")
        self.page.type("game", "3,4,k")
        self.browser.drag(self.points()[-1], self.points()[0])
        self.page.settle()
        self.browser.click(*self.points()[9])
        self.page.settle()
        shown = (self.compare("3,4,k"), self.browser.text("why"))
        self.browser.evaluate("history.back()")
        self.browser.until("document.getElementById('pinned').hidden")
        self.browser.evaluate("history.back()")
        self.browser.until("document.title.startsWith('1,2,k')")
        self.page.settle()
        self.assertEqual(min(own["k"] for own in self.compare("1,2,k")), 1)
        self.browser.evaluate("history.go(2)")
        self.browser.until("location.hash.includes('pin=1')")
        self.browser.open(self.browser.evaluate("location.href"))
        self.page.settle()
        self.assertEqual((self.compare("3,4,k"), self.browser.text("why")), shown)

    def test_a_game_is_won_by_hints_and_lost_from_a_losing_cell(self):
        self.page.open(game="wythoff", pin="1", **{"v.x": "9", "v.y": "11"})
        self.assertIn(self.browser.text("why").strip(), answer("wythoff", "x=9", "y=11", "--why"))
        for start, move, end in (("play", ".best", "you win"), ("play-second", "button", "you lose")):
            self.page.push(start)
            while "no move" not in self.browser.text("standing"):
                self.page.push("hint")
                self.browser.evaluate(f"document.querySelector('#moves {move}').click()")
                self.page.settle()
            self.assertIn(end, self.browser.text("standing"))
            self.page.push("undo")
            self.assertIn("Your move", self.browser.text("standing"))
            self.page.push("stop")

    def test_a_claim_is_marked_counted_and_proved(self):
        self.page.open(game="1,2,k", kind="csv")
        self.assertIn(nimscope("discover", "1,2,k"), self.browser.text("formula"))
        self.page.type("claim", "lose iff n%3==0")
        rows = csv.DictReader(self.browser.download("download").decode().splitlines())
        false = [{"k": int(row["k"]), "n": int(row["n"])} for row in rows if (row["win"] == "0") != (int(row["n"]) % 3 == 0)]
        self.assertEqual(self.browser.text("failures"), f"False in {len(false)} cells here.")
        self.assertIn("refuted", self.browser.text("proof"))
        for button, index in (("next", 0), ("next", 1), ("previous", 0)):
            self.page.push(button)
            self.assertEqual(place(self.browser.readout()), false[index])
        self.page.type("claim", "lose iff (k%3 ? n%3==0 : n%(k+1)%3==0 and n%(k+1)!=k)")
        self.assertEqual(self.browser.text("failures"), "False in no cell here.")
        self.assertTrue(self.browser.text("proof").startswith("proved"))

    def test_the_download_is_what_the_command_makes(self):
        self.page.open(game="kayles", colour="grundy", width="12")
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([os.path.abspath(NIMSCOPE), *shlex.split(self.browser.text("command"))[1:]], cwd=folder, check=True)
            self.assertEqual(self.browser.download("download"), Path(folder, "heatmap.png").read_bytes())

    def test_a_slow_rule_is_dropped_for_the_next(self):
        self.page.open(game="(x,y) -> (x-1,y)", view="0_0_0_0_1")
        self.browser.type("game", SLOW)
        self.browser.until("document.getElementById('notice').textContent === 'Computing…'")
        self.page.type("game", "(x,y) -> (x-2,y), (x,y-1)")
        self.compare("(2,0),(0,1)")
        for _ in range(60):
            before = self.page.ticks()
            time.sleep(0.5)
            if self.page.ticks() == before:
                break
        else:
            self.fail("the server still works for nobody")

    def test_the_keyboard_alone_pins_a_cell_and_plays(self):
        self.page.open(game="1,3,4")

        def reach(name):
            for _ in range(60):
                if self.browser.evaluate("document.activeElement.id") == name:
                    return
                self.browser.press("Tab")
            self.fail(f"Tab does not reach {name}")

        reach("map")
        for key in ("ArrowRight", "ArrowDown", "ArrowRight", "Enter"):
            self.browser.press(key)
        self.page.settle()
        self.assertEqual(self.browser.text("position"), "n = 25")
        reach("play")
        for key in ("Enter", "Tab", "Enter"):
            self.browser.press(key)
            self.page.settle()
        self.assertIn("You leave", self.browser.text("log"))

    def test_text_stays_text_and_a_phone_needs_no_sideways_scrolling(self):
        text = "<b>x</b><img src=y>"
        self.addCleanup(self.browser.resize, 1400, 900)
        self.browser.resize(360, 700, True)
        self.page.open(game="1,2,k", colour=f'win ? {json.dumps(text)} : "b"', claim=text, pin="1")
        self.assertIn(text, self.browser.text("legend"))
        self.page.type("game", text)
        self.assertIsNone(self.browser.evaluate("document.querySelector('b, img[src=y]')"))
        self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 360)

    def test_ctrl_c_ends_the_server(self):
        other = Explorer(NIMSCOPE, self.browser)
        self.addCleanup(other.close)
        other.server.send_signal(signal.SIGINT)
        self.assertEqual(other.server.wait(60), -signal.SIGINT)


if __name__ == "__main__":
    unittest.main()
