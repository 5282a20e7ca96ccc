"""A small client for Plansza. docs/bots.md leads from here to a bot in a contest.

It merges diffs into one view, and after a lost connection it reconnects and resends, so that each
move is made exactly once.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

Json = dict[str, Any]
Cell = tuple[int, int]
Move = str | Json
T = TypeVar("T")

PATIENCE_SECONDS = 60
"""For how long a server that does not answer is tried again."""
SILENCE_SECONDS = 30
"""A live socket is never silent for this long."""
PASSING_ERRORS = {"not-saved", "unavailable", "moved", "shutting-down", "out-of-order", "no-hello"}


class Refused(Exception):
    """The server has said no. `code` is one of those in docs/api.md or docs/protocol.md."""

    def __init__(self, reason: Json) -> None:
        super().__init__(reason["message"])
        self.code: str = reason["code"]


class OutOfMoves(Exception):
    """The bot has made as many moves as it may in one game."""


def patiently(attempt: Callable[[], T]) -> T:
    """Repeats something for as long as the server can't be reached."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return attempt()
        except (OSError, WebSocketException):
            if time.monotonic() > give_up_at:
                raise
            time.sleep(0.5)


class Server:
    """The HTTP routes, as one profile sees them."""

    def __init__(self, url: str, key: str | None = None) -> None:
        self.url = url.rstrip("/")
        self.key = key

    def call(self, path: str, body: Json | None = None) -> Json:
        """Gets /api/PATH, or posts a body to it."""
        return patiently(lambda: self._call(path, body))

    def _call(self, path: str, body: Json | None) -> Json:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        request = Request(f"{self.url}/api/{quote(path)}", data, headers)
        try:
            with urlopen(request, timeout=SILENCE_SECONDS) as response:
                answer: Json = json.load(response)
                return answer
        except HTTPError as error:
            is_ours = error.headers.get_content_type() == "application/problem+json"
            if is_ours and error.code not in (429, 503):
                raise Refused(json.load(error)) from None
            raise

    def sign_in(self, nickname: str, key_file: Path) -> None:
        """Makes a bot's profile the first time, and later uses the key that the file holds."""
        if not key_file.exists():
            key = self.call("profiles", {"nickname": nickname, "bot": True})["key"]
            key_file.touch(mode=0o600)
            key_file.write_text(key)
        self.key = key_file.read_text().strip()
        try:
            self.call("me")
        except Refused as refusal:
            advice = f"{key_file} is not a key of this server; name a new file with --key-file"
            raise Refused({"code": refusal.code, "message": advice}) from None

    def start(self, wish: Json, most_moves: int = sys.maxsize) -> "Game":
        """Starts a game. `wish` is the body of POST /api/sessions."""
        return Game(self.url, self.call("sessions", wish), most_moves)


class Game:
    """One seat in one game."""

    def __init__(self, url: str, seat: Json, most_moves: int = sys.maxsize) -> None:
        self.view: Json = {}
        """All that the player sees, but for the cells. docs/protocol.md lists its keys."""
        self.cells: dict[Cell, str] = {}
        """The codes of the cells in the window, without the blank ones."""
        self.watch_url = f"{url}/watch/{seat['room']}"
        self._address = f"ws{url.removeprefix('http')}/ws/{seat['room']}"
        self._session: str = seat["id"]
        self._ack = 0
        self._most_moves = most_moves
        self._socket: ClientConnection | None = None
        self._opened = ExitStack()
        patiently(self._connected)

    @property
    def at(self) -> Cell:
        column, row = self.view["you"]["at"]
        return column, row

    @property
    def won(self) -> bool:
        """The game's last level is won."""
        return bool(self.view["status"] == "won")

    def play(self, move: Move, *, continues: bool = False) -> Refused | None:
        """Makes a move and waits for its answer. Gives the refusal, if the move changed nothing."""
        seq = self._ack + 1
        if seq > self._most_moves:
            raise OutOfMoves
        message = {"type": "move", "seq": seq, "move": move, "continues": continues}

        def attempt() -> Json:
            self._connected()
            # The move may have been made just before the connection was lost.
            return {} if self._ack >= seq else self._ask(message, lambda it: it.get("ack") == seq)

        answer = patiently(attempt)
        if answer.get("code") == "contest-over":
            raise Refused(answer)
        return Refused(answer) if answer.get("type") == "refused" else None

    def forecast(self) -> list[tuple[Move, Cell]]:
        """Each move that seems possible, with the cell where it would end."""
        wish = {"type": "forecast"}
        frame = patiently(lambda: self._ask(wish, lambda it: it["type"] == "forecast"))
        ways = zip(frame["moves"], frame["states"][0] if frame["states"] else [], strict=False)
        return [(move, tuple(way[0][-1]) if way[0] else self.at) for move, way in ways if way]

    def close(self) -> None:
        self._opened.close()
        self._socket = None

    def _connected(self) -> ClientConnection:
        if self._socket:
            return self._socket
        socket = self._socket = self._opened.enter_context(connect(self._address, max_size=None))
        self._ask({"type": "hello", "session": self._session}, lambda it: it["type"] == "view")
        return socket

    def _ask(self, message: Json, is_answer: Callable[[Json], bool]) -> Json:
        socket = self._connected()
        try:
            socket.send(json.dumps(message))
            while True:
                frame: Json = json.loads(socket.recv(SILENCE_SECONDS))
                self._merge(frame)
                if is_answer(frame):
                    return frame
                if frame["type"] != "error":
                    continue
                if frame["code"] in PASSING_ERRORS:
                    raise ConnectionError(frame["message"])
                if frame["code"] != "too-fast":
                    raise Refused(frame)
                time.sleep(0.1)
                socket.send(json.dumps(message))
        except (OSError, WebSocketException):
            self.close()
            raise

    def _merge(self, frame: Json) -> None:
        self._ack = frame.get("ack", self._ack)
        if frame["type"] == "view":
            self.view, self.cells = {"you": {}}, {}
        elif frame["type"] != "diff":
            return
        changed = {key: frame[key] for key in frame.keys() - {"type", "ack", "cells", "finale"}}
        you = self.view["you"] | changed.pop("you", {})
        self.view = without_nulls(
            self.view | {"events": []} | changed | {"you": without_nulls(you)}
        )

        left, top, width, height = self.view["window"]
        blank = "T" if self.view["game"] == "osadnik" else "_"
        cells = self.cells | {(column, row): code for column, row, code in frame.get("cells", [])}
        self.cells = {
            (column, row): code
            for (column, row), code in cells.items()
            if code != blank and left <= column < left + width and top <= row < top + height
        }


def without_nulls(keys: Json) -> Json:
    return {key: value for key, value in keys.items() if value is not None}


def contest_games(server: Server, code: str, game: str) -> list[Json]:
    """Enters a contest, waits for its start, and gives a wish for each of its levels of one game."""
    contest = server.call(f"contests/{code}/entrants", {})
    print(f"Entered as {contest['you']['nickname']}.", flush=True)
    while contest["status"] == "lobby":
        time.sleep(0.5)
        contest = server.call(f"contests/{code}")
    levels = enumerate(contest["levels"], start=1)
    return [{"contest": code, "number": number} for number, it in levels if it["game"] == game]


def run(bot: Callable[[Game], None], game: str, first_level: str) -> None:
    """The command line of a bot. `bot` plays one game until it has won or gives up."""
    parser = argparse.ArgumentParser()
    parser.add_argument("url", help="the server, such as http://localhost:8080")
    parser.add_argument("--name", default=f"{game}-bot", help="its nickname")
    parser.add_argument("--key-file", type=Path, help="where its key is kept [NAME.key]")
    parser.add_argument("--contest", metavar="CODE", help="play this contest's levels")
    parser.add_argument("--level", default=first_level)
    parser.add_argument("--pack", default=game)
    parser.add_argument("--seed", type=int, help="the same seed gives the same luck")
    parser.add_argument("--moves", type=int, default=1000, help="give a game up after this many")
    options = parser.parse_args()
    if not options.url.startswith(("http://", "https://")):
        parser.error("the server's address must begin with http:// or https://")

    server = Server(options.url)
    wishes = [{"level": options.level, "pack": options.pack, "seed": options.seed}]
    try:
        server.sign_in(options.name, options.key_file or Path(f"{options.name}.key"))
        for wish in contest_games(server, options.contest, game) if options.contest else wishes:
            play_one(bot, server.start(wish, options.moves))
    except (Refused, OSError) as error:
        sys.exit(f"Stopped: {error}")


def play_one(bot: Callable[[Game], None], game: Game) -> None:
    print(f"Watch at {game.watch_url}", flush=True)
    try:
        bot(game)
    except OutOfMoves:
        pass
    finally:
        game.close()
    outcome = "won" if game.won else "gave up"
    print(f"{game.view['level']['title']}: {outcome} at turn {game.view['turn']}", flush=True)
