"""The examples, against the real server that PLANSZA_BIN names."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

REPO = Path(__file__).parents[2]
BINARY = os.environ.get("PLANSZA_BIN", REPO / "target/debug/plansza")
sys.path.insert(0, str(REPO / "examples"))
os.environ["no_proxy"] = "*"

from plansza import Server

FIRST_STEPS = {"pack": "zbieracz", "name": "01-first-steps"}
FIRST_FENCE = {"pack": "osadnik", "name": "01-first-fence"}


class Bots(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        self.url = "http://127.0.0.1:0"
        self.start_server()

    def spawn(self, *command):
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, "text": True}
        process = self.enterContext(subprocess.Popen(command, **options))
        self.addCleanup(process.kill)
        return process

    def start_server(self):
        listen = self.url.removeprefix("http://")
        self.server = self.spawn(BINARY, "serve", "--listen", listen, "--admin-token", "x" * 20)
        urls = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in self.server.stdout)
        self.url = next(url for url in urls if url)[0]

    def bot(self, game, *flags):
        return self.spawn(sys.executable, REPO / f"examples/{game}_bot.py", self.url, *flags)

    def test_both_bots_win_their_levels_of_a_contest(self):
        teacher = Server(self.url)
        teacher.key = teacher.call("profiles", {})["key"]
        wish = {"levels": [FIRST_STEPS, FIRST_FENCE], "seconds": 600, "bots": True}
        code = teacher.call("contests", wish)["code"]
        bots = [self.bot(game, "--contest", code) for game in ("zbieracz", "osadnik")]
        for bot in bots:
            self.assertIn("Entered as", bot.stdout.readline())
        teacher.call(f"contests/{code}/start", {"countdown": 0})
        for bot in bots:
            self.assertIn("won at turn", bot.communicate(timeout=120)[0])
        standings = teacher.call(f"contests/{code}")["standings"]
        found = {row["nickname"]: (row["won"], row["bot"]) for row in standings}
        self.assertEqual(found, {"zbieracz-bot": (1, True), "osadnik-bot": (1, True)})

    def test_a_bot_keeps_its_profile_and_is_ranked_among_bots(self):
        for _ in range(2):
            self.assertEqual(self.bot("zbieracz", "--moves", "150").wait(120), 0)
        bot = Server(self.url, (Path(self.folder) / "zbieracz-bot.key").read_text())
        me = bot.call("me")
        self.assertEqual((me["bot"], len(me["games"])), (True, 2))
        self.assertIn(
            (FIRST_STEPS["name"], True), [(it["name"], it["ranked"]) for it in me["wins"]]
        )

    def test_a_bot_says_what_is_wrong_with_its_key_or_its_address(self):
        (Path(self.folder) / "Robi.key").write_text("from another server")
        for url, cause in [(self.url, "Robi.key"), (self.url.removeprefix("http://"), "https://")]:
            command = [sys.executable, REPO / "examples/zbieracz_bot.py", url, "--name", "Robi"]
            ended = subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
            self.assertIn(cause, ended.stderr.decode())

    def test_a_seeded_game_survives_a_crash_and_agrees_with_the_trace(self):
        level = REPO / "levels/zbieracz/14-air-raid.txt"
        line = (level.parent / "lines" / level.name).read_text().strip()[:-1]
        command = [BINARY, "run", level, "--moves", line, "--seed", "7", "--trace"]
        trace = [json.loads(state) for state in subprocess.check_output(command).splitlines()]
        game = Server(self.url).start({"pack": "zbieracz", "level": level.stem, "seed": 7})
        self.addCleanup(game.close)
        names = ["left", "right", "jump", "jump-left", "jump-right", "wait"]
        for number, (letter, state) in enumerate(zip(line, trace, strict=True)):
            if number == len(line) // 2:
                self.server.kill()
                self.server.wait()
                self.start_server()
            refusal = game.play(names["lruLR.".index(letter)])
            self.assertEqual(refusal and refusal.code, state.get("refused", {}).get("code"))
            self.assertEqual(game.view["turn"], state.get("turn", game.view["turn"]))
        self.assertTrue(game.view["practice"])

        merged = (game.view["you"], game.cells)
        game.close()
        game.forecast()
        self.assertEqual((game.view["you"], game.cells), merged)
