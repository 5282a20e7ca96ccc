"""Works towards one open goal at a time. The server plans the steps, as for the gold button."""

from plansza import Game, run


def pursue(game: Game, aim: str) -> None:
    """Follows one order until it is done, or can't go on."""
    order = {"order": {"task": "pursue", "aim": aim}}
    refusal = game.play(order)
    while not refusal and not game.won:
        refusal = game.play(order, continues=True)


def bot(game: Game) -> None:
    while game.view["status"] == "playing":
        for goal in game.view["goals"]:
            if goal["done"] < goal["times"]:
                pursue(game, goal["aim"])
        if not game.won:
            game.play({"do": "wait"})


if __name__ == "__main__":
    run(bot, "osadnik", "01-first-fence")
