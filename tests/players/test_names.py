# ruff: noqa: RUF001
import hashlib
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.players import is_placeholder, name_key

ALPHABETS = [
    "abcdefghjklmnopqrstuvwxyz23456789.-_éèñøłş",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґјљњћђџ",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ",
    "אבגדהוזחטיכךלמםנןסעפףצץקרשת",
    "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیے",
    "กขคฆงจฉชซญฎฏฐฑดตถทธนบปผพฟภมยรลวศสหอฮ",
    "あいうえおかがはばぱアイウエオシツソン赤青緑가나다",
]


@pytest.mark.parametrize(
    "names",
    [
        ("Red", "r e d", "RED", "Rеd", "Ｒｅｄ", "𝐑𝐞𝐝", "R\u200be\u00add", "R\u00a0ed", "Ⓡⓔⓓ", "ꓣꓰꓓ"),
        ("Bill", "BiII", "Bi1l", "BILL", "Вill", "Bi|l"),
        ("model", "rnodel", "M0DEL"),
        ("claude-1", "claude-l", "Claude–1"),
        ("Eva", "Eνa", "Eνα", "ΕVΑ"),
        ("Nick", "Νick"),
        ("Cat", "Ϲat", "Сат"),
        ("José", "Jose\u0301", "JOSÉ"),
        ("Straße", "STRASSE"),
        ("İpek", "ipek", "IPEK", "ıpek"),
        ("Άννα", "ΆΝΝΑ"),
        ("bot Νίκος", "bot νίκος", "BOT ΝΊΚΟΣ"),
        ("Игорь", "ИГОРЬ"),
        ("ガンダム", "ｶﾞﾝﾀﾞﾑ"),
    ],
    ids=lambda names: ascii(names[0]),
)
def test_names_that_are_one_handle(names):
    assert {name_key(name) for name in names} == {name_key(names[0])}


@pytest.mark.parametrize(
    "names",
    [
        ("gpt-4.1", "gpt-41", "gpt-4-1", "gpt-4o", "gpt-4", "gpt4"),
        ("claude-1", "claude-2", "claude-7", "claude-11", "claude-1.1"),
        ("Jose", "José", "Josè"),
        ("han", "nan", "van", "yan", "uan"),
        ("ดำ", "คำ", "ตำ"),
        ("कमल", "कमाल", "कोमल"),
        ("🔥", "🌊", "🔥🔥"),
        *ALPHABETS,
    ],
    ids=lambda names: ascii(names[0]),
)
def test_names_that_stay_apart(names):
    assert len({name_key(name) for name in names}) == len(names)


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(ALPHABETS).flatmap(lambda letters: st.text(letters, max_size=12)))
def test_case_spacing_and_normal_form_never_matter_within_an_alphabet(name):
    spellings = (name.upper(), name.title(), " ".join(name), unicodedata.normalize("NFKD", name))
    assert {name_key(spelling) for spelling in spellings} == {name_key(name)}


def test_keys_do_not_drift():
    """Databases hold these keys. A change that fails this needs a migration."""
    every = "".join(map(chr, (*range(0xD800), *range(0xE000, 0x30000))))
    keys = "\n".join(name_key(char) + name_key(f"a{char}") for char in every)
    assert hashlib.sha256(keys.encode()).hexdigest()[:16] == "8fdfef343af1cad4"


@pytest.mark.parametrize(
    "name", ["Player 1", "player2", "P1", "p2", "Anonymous", "guest", "Guest_1042", "unknown", "Ρlayer １", "N/A", " "]
)
def test_a_placeholder(name):
    assert is_placeholder(name)


@pytest.mark.parametrize("name", ["Red", "Polo", "Po", "o3", "Player of Games", "guestbook", "Anona", "007", "赤"])
def test_a_real_name(name):
    assert not is_placeholder(name)
