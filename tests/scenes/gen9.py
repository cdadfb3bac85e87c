"""Small battles with preview, Tera, a disguise, a form and a revival."""

from arena import engine
from arena_protocol import Request
from arena_protocol.frames import Names

NAMES = Names("Red", "Blue")
TRICKS = """\
Zoroark
Ability: Illusion
Tera Type: Fire
- Tera Blast
- Memento
- Splash

Pawmot
Ability: Volt Absorb
- Revival Blessing
- Splash

Palafin
Ability: Zero to Hero
Tera Type: Water
- Surf
- Splash
"""
FOES = """\
Scizor
Ability: Technician
Tera Type: Steel
Level: 90
- Splash
- False Swipe

Urshifu-Rapid-Strike
Ability: Unseen Fist
- Splash
"""
DISGUISED = [("switch 1", "switch 1")]
REVIVING = [*DISGUISED, ("move memento", "move splash"), ("switch 2", None), ("move revivalblessing", "move splash")]


def request_after(steps, side=0):
    """With all the events so far."""
    state, events = engine.start("gen9customgame", engine.parse_team(TRICKS), engine.parse_team(FOES), 1)
    for step in steps:
        state, more = engine.resolve(state, *(text and engine.parse_choice(text) for text in step))
        events += more
    legal = [choice.text for choice in engine.legal(state, side)]
    return Request(1, state.turn, legal, engine.view(state, side), engine.view_events(events, side), NAMES)
