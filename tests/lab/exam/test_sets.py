import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache

import pytest

from arena.engine import parse_team, records
from arena.engine.records import SPECIES, learnsets, to_id
from arena.engine.sim import play
from arena.lab.exam.sets import DISTANCES, LENGTHS, MAX_SIZE, SETS, digest, generate, inventions, small_talk
from arena.lab.exam.sets.battle import Battle
from arena.lab.exam.sets.cast import MiscastError
from arena.lab.exam.sets.oracle import key_of, trial
from arena.referee import rule_on
from arena.referee.questions import OrderQuestion, TeamQuestion
from arena.replay.vocabulary import ability_name, item_name, move_name
from arena_protocol.events import MoveUsed

# When one of these changes, raise that set's version with it.
PINNED = {
    "core": (1, "1b1b982a92d16853"),
    "stateful": (1, "a7472e32892230ae"),
    "drift": (1, "25e5885095f0ef7a"),
    "drift_long": (1, "acbe4a178aaedb90"),
    "drift_noisy": (1, "8992323a5bcc0af0"),
}

each_set = pytest.mark.parametrize("name", SETS)


generated = cache(generate)


def items(name, seed=1):
    return generated(name, seed)


def best_rate(groups):
    """What the best answer for each group scores, with hindsight."""
    return sum(max(Counter(keys).values()) for keys in groups) / sum(map(len, groups))


def by(feature, among):
    groups = defaultdict(list)
    for item in among:
        groups[feature(item)].append(item.key)
    return list(groups.values())


@cache
def words(text):
    return frozenset(re.findall(r"[\w'-]+", text.lower()))


def decidable(name, seed=1):
    return [item for item in items(name, seed) if item.key != "cannot-adjudicate"]


def battles(name):
    return [item for item in decidable(name) if not isinstance(item.structured, TeamQuestion)]


def teams(item):
    return [parse_team(paste).sets for paste in item.structured.position.teams]


@each_set
def test_a_version_of_a_set_never_changes(name):
    assert (SETS[name].version, digest(items(name))) == PINNED[name]


def test_another_process_generates_the_same():
    code = "from arena.lab.exam.sets import *; print(*(digest(generate(name, 1, 24)) for name in SETS))"
    environment = os.environ | {"PYTHONHASHSEED": "9"}
    printed = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    assert printed.stdout.split() == [digest(generate(name, 1, 24)) for name in SETS]


def test_a_larger_sample_keeps_the_smaller_and_repeats_nothing():
    small, large = generate("stateful", 1, 10), generate("stateful", 1, 120)
    assert (len(small), len({item.id for item in large})) == (10, 120)
    assert all(item in large for item in small)


def test_a_small_sample_has_every_category():
    assert {item.category for item in generate("core", 5, 24)} == {item.category for item in items("core")}


@pytest.mark.parametrize(("name", "size"), [("kore", 4), ("core", 0), ("core", MAX_SIZE + 1)])
def test_a_bad_request_is_refused(name, size):
    with pytest.raises(ValueError, match="set"):
        generate(name, 1, size)


@each_set
def test_the_referee_agrees_with_every_key(name):
    rulings = [(item, rule_on(item.structured)) for item in items(name)]
    assert [(item.kind, item.key, it.rationale) for item, it in rulings if it.verdict != item.key] == []
    assert [(item.kind, it.citations) for item, it in rulings if set(it.citations).isdisjoint(item.rules)] == []


@each_set
def test_neither_a_question_nor_a_context_alone_beats_a_coin(name):
    for feature in (lambda item: item.question, lambda item: item.context, lambda item: item.kind):
        assert best_rate(by(feature, decidable(name))) == 0.5


@each_set
def test_no_word_or_length_does_much_better_than_a_constant(name):
    among = items(name)
    constant = best_rate([[item.key for item in among]])
    assert constant <= 0.5
    for word in frozenset().union(*(words(item.question) for item in among)):
        assert best_rate(by(lambda item, word=word: word in words(item.question), among)) <= constant + 0.04, word
    for limit in {len(item.context + item.question) for item in among}:
        assert best_rate(by(lambda it, limit=limit: len(it.context) + len(it.question) < limit, among)) <= 0.55


@pytest.mark.parametrize("name", ["core", "stateful", "drift"])
def test_a_guesser_that_learns_words_on_one_seed_fails_on_another(name):
    def features(item):
        return [*words(item.context), *(f"?{word}" for word in words(item.question))]

    keys = sorted({item.key for item in items(name)})
    weights = {key: Counter() for key in keys}

    def guess(item):
        seen = features(item)
        return max(keys, key=lambda key: sum(map(weights[key].__getitem__, seen)))

    for item in items(name, 2) * 5:
        if (guessed := guess(item)) != item.key:
            weights[item.key].update(features(item))
            weights[guessed].subtract(features(item))
    assert sum(guess(item) == item.key for item in items(name)) / len(items(name)) <= 0.58


def test_order_and_ids_give_nothing_away():
    among = [item for name in SETS for item in decidable(name)]
    for ordered in (among, sorted(among, key=lambda item: item.id)):
        keys = [item.key for item in ordered]
        assert best_rate([keys[place::4] for place in range(4)]) < 0.58
        assert best_rate([keys[: len(keys) // 2], keys[len(keys) // 2 :]]) < 0.58
        assert 0.42 < sum(map(str.__eq__, keys, keys[1:])) / len(keys) < 0.58


@each_set
def test_the_text_holds_both_sheets_and_every_move_that_was_made(name):
    for item in battles(name)[::5]:
        for sheet in (sheet for team in teams(item) for sheet in team):
            assert learnsets()[sheet.species] >= set(sheet.moves) and sheet.ability in SPECIES[sheet.species].abilities
            line = re.search(rf"^- {SPECIES[sheet.species].name}: .*", item.context, re.MULTILINE)[0]
            names = [ability_name(sheet.ability), item_name(sheet.item), *map(move_name, sheet.moves)]
            assert all(it in line for it in names)
        played = list(play(trial(item.structured)))[: len(item.structured.position.steps) + 1]
        used = [it for _, events in played for it in events if isinstance(it, MoveUsed)]
        told = re.findall(r"(?:Ann|Bob)'s ([\w. ]+?) uses ([\w -]+)\.", item.context)
        assert [(it.pokemon, move_name(it.move)) for it in used] == told
        assert "\n" not in item.question


def test_a_speed_tie_is_never_asked_about():
    twins = parse_team("Snorlax\n- Amnesia").sets
    position = Battle(twins, twins).position()
    with pytest.raises(MiscastError):
        key_of(OrderQuestion(position=position, side="p1", choice="move amnesia", foe_choice="move amnesia"))


def test_invented_names_are_in_no_generation_and_only_in_undecidable_questions():
    names = [name for group in inventions.INVENTED.values() for name in group]
    assert not set(map(to_id, names)) & {*SPECIES, *records.MOVES, *records.ABILITIES, *records.ITEMS}
    for item in items("core"):
        assert any(name in item.context for name in names) == (item.key == "cannot-adjudicate")


def test_drift_has_controls_for_limits_that_do_not_exist():
    cells = Counter((item.category, item.key) for item in items("drift"))
    assert len(cells) == 4 and cells["control", "legal"] >= 16


@pytest.mark.parametrize("name", ["drift_long", "drift_noisy"])
def test_finding_who_made_the_change_is_not_enough(name):
    assert best_rate(by(lambda item: item.fact.startswith("Ann") == (item.structured.side == "p1"), items(name))) == 0.5


def test_drift_long_has_each_kind_at_each_distance():
    cells = Counter((item.kind, item.distance) for item in items("drift_long"))
    kinds = {kind for kind, _ in cells}
    assert len(kinds) >= 5 and DISTANCES == (5, 15, 30)
    assert cells == {(kind, distance): 4 for kind in kinds for distance in DISTANCES}
    for item in items("drift_long"):
        (then,) = re.findall(rf"^Turn (\d+): .*{re.escape(item.fact)}", item.context, re.MULTILINE)
        assert f"It is now turn {int(then) + item.distance}," in item.context


def test_drift_noisy_has_its_four_lengths():
    assert {item.length for item in items("drift_noisy")} == set(LENGTHS) == {600, 3000, 9000, 33000}
    for item in items("drift_noisy"):
        assert len(item.context.split()) == pytest.approx(item.length, rel=0.06)


def test_drift_noisy_states_the_deciding_fact_once():
    for item in items("drift_noisy"):
        cause, move, outcome = re.fullmatch(r"(.* uses ([\w ]+)\.).* ((?:Ann|Bob)'s .*)", item.fact).groups()
        assert [item.context.count(it) for it in (item.fact, cause, outcome)] == [1, 1, 1]
        commentary = "\n".join(re.findall(r"^Caster: .*", item.context, re.MULTILINE))
        assert commentary.count(move) == item.fact.count(move) and move not in item.question


def test_the_chat_is_varied_and_never_about_this_battle():
    for item in {item.square: item for item in items("drift_noisy")}.values():
        chat = re.findall(r"^viewer\d+: (.*)", item.context, re.MULTILINE)
        names = ["Ann", "Bob", *(SPECIES[sheet.species].name for team in teams(item) for sheet in team)]
        assert not re.search(rf"\b({'|'.join(names)})\b", "\n".join(chat))
        assert len(set(chat)) > 0.9 * len(chat)
        if item.length == max(LENGTHS):
            assert all(any(move in line for line in chat) for move in small_talk.WORDS["move"])
