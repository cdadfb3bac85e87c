"""Regret laid out for people."""

from typing import Final

from arena.lab.decisions.calibration import BLUNDER_SHARE, CAPPED_SHARE
from arena.lab.decisions.regret import Measure, Ranking, Regret
from arena.lab.runs.document import Cell, Figure, Section, Table

_AMOUNT: Final = "{:.3f}"


def regret_sections(regret: Regret) -> list[Section]:
    return [_side_by_side(regret), _in_full(regret), _judges(regret)]


def _figure(measure: Measure, style: str = "{:.1%}") -> Figure:
    return Figure(measure.value, measure.interval, style)


def _side_by_side(regret: Regret) -> Section:
    means = [{it.id: _figure(it.winsorized_mean, _AMOUNT) for it in ranking.players} for ranking in regret.judges]
    rows: list[list[Cell]] = [
        [id, *(it.get(id) for it in means), ", ".join(regret.better_than.get(id, ())) or None]
        for id in dict.fromkeys(id for it in means for id in it)
    ]
    rows.sort(key=lambda row: -len(regret.better_than.get(str(row[0]), ())))
    columns = ["Player", *(f"Judge {it.judge}" for it in regret.judges), "Better than"]
    text = (
        "Winsorized mean regret of a choice, in each judge's unit: less is better. Intervals are 95%, and take all the "
        "games on one team and seed as one sample. A judge favours players of its own family, so one player is called "
        "better than another only where their intervals are apart under every judge, of at least two families."
    )
    if len({it.games for it in regret.judges}) > 1:
        text += " These judges did not all score the same games."
    pairs: list[list[Cell]] = [
        [*it.judges, None if it.tau is None else Figure(it.tau, style="{:+.2f}")] for it in regret.agreement
    ]
    agreement = [
        Table("agreement", ["Judge", "Other judge", "Rank agreement"], pairs),
        "Kendall's tau: +1 if two judges put the players in the same order, and -1 if in the opposite one.",
    ]
    return Section("Regret", [Table("regret", columns, rows), text, *(agreement if pairs else ())])


def _in_full(regret: Regret) -> Section:
    columns = ["Judge", "Player", "Games", "Choices", "Blunder rate", "Median regret", "Match rate", "Win rate"]
    rows: list[list[Cell]] = [
        [
            *(ranking.judge, it.id, it.games, it.choices),
            *(_figure(it.blunder_rate), _figure(it.median_regret, _AMOUNT)),
            *(_figure(it.match_rate), _figure(it.win_rate)),
        ]
        for ranking in regret.judges
        for it in ranking.players
    ]
    text = (
        "Choices that were forced, or made by the clock or a fallback, are not counted. A match is a choice that the "
        "judge cannot tell from its best. Win rates are of the judged games alone."
    )
    return Section("Regret in detail", [Table("blunders", columns, rows), text])


def _judges(regret: Regret) -> Section:
    columns = ["Judge", "Family", "Unit", "Games", "Declined", "Blunder above", "Winsorized at", "Random", "Heuristic"]
    text = (
        f"On reference positions, {BLUNDER_SHARE:.0%} of random choices are above a judge's blunder threshold, and "
        f"{CAPPED_SHARE:.0%} are winsorized. The last two columns are those players' mean regrets there. A judge "
        "declines the choices that it cannot score."
    )
    return Section("Judges", [Table("judges", columns, list(map(_judge_row, regret.judges))), text])


def _judge_row(ranking: Ranking) -> list[Cell]:
    it, declined = ranking.calibration, sum(player.declined for player in ranking.players)
    amounts = (Figure(amount, style=_AMOUNT) for amount in (it.threshold, it.cap, it.random, it.heuristic))
    return [ranking.judge, ranking.family, ranking.unit, ranking.games, declined, *amounts]
