"""Goes where it has been least often, and towards the exit once it sees one."""

from collections import Counter

from plansza import Cell, Game, run


def bot(game: Game) -> None:
    visits: Counter[tuple[int, Cell]] = Counter()

    def cost(cell: Cell) -> tuple[int, int]:
        exits = [at for at, code in game.cells.items() if code == "E"]
        distance = min((abs(x - cell[0]) + abs(y - cell[1]) for x, y in exits), default=0)
        return visits[game.view["level"]["stage"], cell], distance

    while not game.won:
        if game.view["status"] == "lost":
            game.play("restart")
        move, end = min(game.forecast() or [("wait", (0, 0))], key=lambda way: cost(way[1]))
        visits[game.view["level"]["stage"], end] += 1
        game.play(move)


if __name__ == "__main__":
    run(bot, "zbieracz", "01-first-steps")
