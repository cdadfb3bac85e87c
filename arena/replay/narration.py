"""A battle's events in plain English.

    for event in request.events:
        print(describe(event, request.names))

Sentences are plain text and hold the players' names as given: escape them for wherever they go.
"""

from collections.abc import Mapping
from typing import assert_never

from arena.engine.records import ITEMS
from arena.replay import phrases
from arena.replay.record import Record, Step
from arena.replay.vocabulary import (
    STATS,
    STATUSES,
    ability_name,
    cause_name,
    condition_name,
    hp_text,
    item_name,
    move_name,
    player_name,
    stages_text,
)
from arena_protocol import SEATS, Event, Winner
from arena_protocol import events as ev
from arena_protocol.frames import Names


def describe(event: Event, names: Names) -> str:
    """One sentence that tells the event. It says no more than the event holds, so hide information beforehand."""
    cause: str = getattr(event, "cause", "")
    cause_id = cause.partition(":")[2]
    side: str = getattr(event, "side", "")
    player = player_name(names, side)
    who = f"{player}'s {event.pokemon}" if isinstance(event, ev.PokemonEvent) else ""
    source = _source(event, cause, names)
    why = f" ({source})" if cause else ""

    def say(table: Mapping[str, str], key: str, **words: object) -> str:
        return table.get(key, table[""]).format(who=who, player=player, cause=source, why=why, **words)

    match event:
        case ev.TurnStarted():
            return f"Turn {event.turn}"
        case ev.BattleEnded():
            return describe_result(event.winner, source or "rules", names)
        case ev.Previewed():
            return f"{player}'s team has {event.pokemon} (level {event.level})."
        case ev.Switched():
            return _entrance(event, player)
        case ev.Unmasked():
            return f"{player}'s {event.disguise} turns out to be {event.pokemon} ({_health(event)})."
        case ev.Revived():
            return f"{who} is revived on the bench, with {hp_text(event.hp, event.max_hp)}."
        case ev.Terastallized():
            return f"{who} terastallizes into the {event.tera_type} type."
        case ev.FormChanged():
            change = "goes back to its usual form" if event.form == event.pokemon else f"changes form to {event.form}"
            return f"{who} {change}{why}."
        case ev.MoveUsed():
            return say(phrases.MOVE_USED, cause_id, move=move_name(event.move))
        case ev.MovePrepared():
            return say(phrases.MOVE_PREPARED, event.move, move=move_name(event.move))
        case ev.CouldNotMove():
            return say(phrases.COULD_NOT_MOVE, cause_id, move=move_name(event.move) or "its move")
        case ev.Missed():
            return f"It misses {who}."
        case ev.Failed():
            return f"The move fails{why}."
        case ev.Unaffected():
            return say(phrases.UNAFFECTED, cause_id)
        case ev.Activated():
            move = move_name(event.move)
            named_move = f" ({move})" if move else ""
            return say(phrases.ACTIVATED, cause_id, name=cause_name(cause), move=move, named_move=named_move)
        case ev.CriticalHit():
            return "The hit is critical."
        case ev.Effectiveness():
            return "The hit is super effective." if event.super_effective else "The hit is resisted."
        case ev.HitCount():
            return f"It hits {'once' if event.hits == 1 else f'{event.hits} times'}."
        case ev.Damaged():
            hp = hp_text(event.hp, event.max_hp)
            return say(phrases.DAMAGED, cause_id, hp=hp) if cause else f"{who} is down to {hp}."
        case ev.Healed():
            return say(phrases.HEALED, cause_id, hp=hp_text(event.hp, event.max_hp))
        case ev.Fainted():
            return f"{who} faints."
        case ev.StatusInflicted():
            return say(phrases.STATUS_INFLICTED, event.status, name=STATUSES.get(event.status, event.status))
        case ev.StatusCured():
            return say(phrases.STATUS_CURED, event.status, name=STATUSES.get(event.status, event.status))
        case ev.StageChanged():
            return f"{who} {_stage_change(event)}{why}."
        case ev.StagesSet():
            return f"{who} now has {stages_text(event.boosts) or 'no stat changes'}{why}."
        case ev.VolatileStarted():
            name, move = condition_name(event.condition), move_name(event.move) or "its last move"
            return say(phrases.VOLATILE_STARTED, event.condition, name=name, move=move, count=event.count)
        case ev.VolatileEnded():
            return say(phrases.VOLATILE_ENDED, event.condition, name=condition_name(event.condition))
        case ev.ItemShown():
            item = item_name(event.item)
            return say(phrases.ITEM_SHOWN, cause_id, name=item) if cause else f"{who} holds {item}."
        case ev.ItemLost():
            if cause or event.item == "airballoon":
                return say(phrases.ITEM_LOST, cause_id or event.item, name=item_name(event.item))
            is_berry = event.item in ITEMS and ITEMS[event.item].berry
            return f"{who} {'eats' if is_berry else 'uses up'} its {item_name(event.item)}."
        case ev.AbilityShown():
            return f"{who} {'now has' if cause else 'shows'} the ability {ability_name(event.ability)}{why}."
        case ev.TypesChanged():
            return f"{who} becomes {'/'.join(map(str.title, event.types)) or 'no'} type{why}."
        case ev.Transformed():
            return f"{who} turns into {event.into}{why}."
        case ev.SideConditionStarted():
            name = condition_name(event.condition)
            return say(phrases.SIDE_STARTED, event.condition, name=name, count=event.count or 1)
        case ev.SideConditionEnded():
            return say(phrases.SIDE_ENDED, event.condition, name=condition_name(event.condition))
        case ev.FieldConditionStarted():
            return say(phrases.FIELD_STARTED, event.condition, name=condition_name(event.condition))
        case ev.FieldConditionEnded():
            return say(phrases.FIELD_ENDED, event.condition, name=condition_name(event.condition))
    assert_never(event)


def describe_result(winner: Winner | None, reason: str, names: Names) -> str:
    """How a battle ended. `reason` is that of a record or an `end` frame."""
    loser = player_name(names, "p2" if winner == "p1" else "p1")
    why = "" if reason == "rules" else f" ({reason})"
    if reason in (endings := phrases.NO_RESULT if winner is None else phrases.LOST) and winner != "draw":
        why = f": {endings[reason].format(loser=loser)}"
    if winner is None:
        return f"The battle ends with no result{why}."
    return f"The battle is a draw{why}." if winner == "draw" else f"{player_name(names, winner)} wins{why}."


def describe_fork(record: Record) -> str:
    """Empty for a battle that was really played."""
    if (fork := record.fork) is None:
        return ""
    agents = f"{fork.agents.p1} playing on for {record.names.p1} and {fork.agents.p2} for {record.names.p2}"
    dice = f"other dice from turn {min(fork.dice)}" if fork.dice else "the same dice"
    return f"This is a fork, not a real battle: it leaves {fork.of} at turn {fork.turn}, with {agents}, on {dice}."


def describe_choosers(step: Step, names: Names) -> list[str]:
    """A sentence for each choice that was not the agent's. It does not name the choice, which may never be revealed."""
    return [
        phrases.CHOSEN_FOR[chooser].format(player=player_name(names, seat))
        for seat, chooser in zip(SEATS, step.choosers, strict=True)
        if chooser in phrases.CHOSEN_FOR
    ]


def _entrance(event: ev.Switched, player: str) -> str:
    name = f"{event.truly}, disguised as {event.pokemon}" if event.truly else event.pokemon
    looks = (event.form and f"as {event.form}", event.tera_type and f"Tera {event.tera_type}")
    state = ", ".join(filter(None, (*looks, _health(event))))
    if event.dragged:
        return f"{player}'s {name}{',' if event.truly else ''} is forced in ({state})."
    return f"{player} brings in {name} ({state})."


def _health(event: ev.Switched | ev.Unmasked) -> str:
    return ", ".join(filter(None, (hp_text(event.hp, event.max_hp), STATUSES.get(event.status))))


def _source(event: Event, cause: str, names: Names) -> str:
    """The cause's name, with its holder where it is an ability or an item."""
    name = cause_name(cause)
    holder = getattr(event, "by", None)
    if holder is None or not cause.startswith(("ability:", "item:")):
        return name
    if not isinstance(event, ev.PokemonEvent):
        return f"{player_name(names, holder)}'s {name}"
    return f"its {name}" if holder == event.side else f"the foe's {name}"


def _stage_change(event: ev.StageChanged) -> str:
    stat = STATS.get(event.stat, event.stat)
    if event.change == 0:
        return f"is already at {event.stage:+} {stat}"
    stages = "1 stage" if abs(event.change) == 1 else f"{abs(event.change)} stages"
    now = f"{event.stage:+}" if event.stage else "0"
    return f"{'gains' if event.change > 0 else 'loses'} {stages} of {stat}, to {now}"
