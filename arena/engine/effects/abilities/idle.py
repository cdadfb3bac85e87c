"""Abilities that do nothing with one Pokémon a side."""

from arena.engine.ability import Ability


class Healer(Ability):
    no_effect = "It cures only allies on the field."


class FriendGuard(Ability):
    no_effect = "It shields only allies on the field."


class RunAway(Ability):
    no_effect = "It helps only in fleeing from wild Pokémon."


class HoneyGather(Ability):
    no_effect = "It works only after a battle."


class NeedsAlly(Ability):
    no_effect = "It needs an ally on the field."


class Commander(NeedsAlly):
    pass


class Costar(NeedsAlly):
    pass


class CuriousMedicine(NeedsAlly):
    pass


class Hospitality(NeedsAlly):
    pass


class PowerOfAlchemy(NeedsAlly):
    pass


class PropellerTail(NeedsAlly):
    pass


class Receiver(NeedsAlly):
    pass


class Stalwart(NeedsAlly):
    pass


class Symbiosis(NeedsAlly):
    pass


class Telepathy(NeedsAlly):
    pass


class Plus(Ability):
    """Without an ally, it only lets Magnetic Flux work."""


class Minus(Plus):
    pass
