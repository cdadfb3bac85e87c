from arena.lab.decisions.games import Entry
from arena.lab.decisions.mistakes import DeadChoice, Mistakes
from arena.lab.decisions.mistakes_summary import Turn, summarize_mistakes


def game(number, sample, *certainties):
    entry = Entry(f"g{number}", "replay", f"{number}.replay", "", "", ("Ann", "Bob"), "p1", sample)
    dead = [DeadChoice(turn, turn, 0, "move pound", "immune", it) for turn, it in enumerate(certainties, 1)]
    return entry, Mistakes(dead, (20, 20), ({"immune": 10, "full_hp": 1}, {}))


def test_each_category_and_column_is_counted_apart():
    ann, bob = summarize_mistakes(
        [game(1, "a", "certain", "unless_switch"), game(2, "b", "doubtful", "certain")]
    ).players
    immune, full_hp = ann.categories
    assert (ann.choices, ann.charged, ann.predictions, ann.unproved, bob.categories) == (40, 2, 1, 1, [])
    assert (immune.opportunities, [it.rate for it in immune.counts]) == (20, [0.1, 0.05, 0.05])
    assert (full_hp.opportunities, full_hp.charged.count) == (2, 0)
    assert immune.charged.turns[1] == Turn("g2", "2.replay", False, 2, "p1", "move pound")


def test_games_on_one_seed_are_one_sample():
    def width(samples):
        games = [game(number, str(number % samples), *["certain"] * (number % 2 * 10)) for number in range(40)]
        low, high = summarize_mistakes(games).players[0].categories[0].charged.interval
        return high - low

    assert width(4) > 2 * width(40)
