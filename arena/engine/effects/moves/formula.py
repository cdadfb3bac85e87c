"""Attacks that bend one term of the damage formula, or strike several times."""

from msgspec.structs import replace
from mypy_extensions import i64

from arena.engine.damage import base_damage
from arena.engine.dice import MOVE_LUCK
from arena.engine.hit import Hit
from arena.engine.move import Move
from arena.engine.ops.stages import boost
from arena.engine.pokemon import Pokemon
from arena.engine.records import SPECIES, MoveRecord, SecondaryRecord
from arena.engine.stats import ATK, DEF, SPA, SPD, SPE, stages
from arena.engine.types import FLYING, WATER, doublings


class BodyPress(Move):
    def prepare(self, hit: Hit) -> None:
        hit.attack_stat = DEF


class FoulPlay(Move):
    def prepare(self, hit: Hit) -> None:
        hit.uses_target_attack = True


class Psyshock(Move):
    def prepare(self, hit: Hit) -> None:
        hit.defense_stat = DEF


class Psystrike(Psyshock):
    pass


class DarkestLariat(Move):
    def prepare(self, hit: Hit) -> None:
        hit.ignores_defense_stages = True
        hit.ignores_evasion = True


class FreezeDry(Move):
    def effectiveness(self, hit: Hit) -> i64:
        return super().effectiveness(hit) + (2 if hit.target.has_type(WATER) else 0)


class FalseSwipe(Move):
    def limit_damage(self, hit: Hit, damage: i64) -> i64:
        return damage if damage < hit.target.hp else hit.target.hp - 1


class TripleAxel(Move):
    def prepare(self, hit: Hit) -> None:
        hit.rolls_each_hit = True

    def base_power(self, hit: Hit) -> i64:
        return self.power * hit.number


class ScaleShot(Move):
    def after_hits(self, hit: Hit) -> None:
        boost(hit.state, hit.user, stages(DEF, -1) | stages(SPE, 1), self, hit.user)


class BeatUp(Move):
    """One hit for the user and for each healthy teammate, with a power set by that one's base Attack."""

    def _party(self, hit: Hit) -> list[Pokemon]:
        healthy = [mon for mon in hit.state.side_of(hit.user).bench if mon.hp and not mon.has_status()]
        return [hit.user, *sorted(healthy, key=lambda mon: mon.position)]

    def prepare(self, hit: Hit) -> None:
        hit.fewest_hits = hit.most_hits = len(self._party(hit))

    def base_power(self, hit: Hit) -> i64:
        return 5 + SPECIES[self._party(hit)[hit.number - 1].build.sheet.species].base_stats[1] // 10


class SecretSword(Psyshock):
    pass


class SacredSword(DarkestLariat):
    pass


class TripleKick(TripleAxel):
    pass


class PopulationBomb(Move):
    def prepare(self, hit: Hit) -> None:
        hit.rolls_each_hit = True


class WaterShuriken(Move):
    """Only a form that Generation 9 lacks has a stronger one."""


class DiamondStorm(Move):
    """Its raise in Defense is an added effect, with a chance of a half."""

    def __init__(self, id: str, record: MoveRecord) -> None:
        chance = SecondaryRecord(50, self_boosts=record.self_boosts)
        super().__init__(id, replace(record, self_boosts={}, secondaries=(chance,)))


class ClangingScales(Move):
    def after_hits(self, hit: Hit) -> None:
        boost(hit.state, hit.user, stages(DEF, -1), self, hit.user)


class FlyingPress(Move):
    def effectiveness(self, hit: Hit) -> i64:
        return super().effectiveness(hit) + doublings(FLYING, hit.target.types)


class SunsteelStrike(Move):
    def prepare(self, hit: Hit) -> None:
        hit.breaks_abilities = not hit.called


class MoongeistBeam(SunsteelStrike):
    pass


def use_better_stat(hit: Hit) -> None:
    if hit.user.staged_stat(ATK) > hit.user.staged_stat(SPA):
        hit.make_physical()


class PhotonGeyser(SunsteelStrike):
    def prepare(self, hit: Hit) -> None:
        super().prepare(hit)
        use_better_stat(hit)


class ShellSideArm(Move):
    """Strikes physically, with contact, where that would hurt more. A tie is tossed for."""

    def prepare(self, hit: Hit) -> None:
        lead = self._lead(hit)
        if lead > 0 or (lead == 0 and hit.state.chance(hit.user, MOVE_LUCK, 1, 2)):
            hit.make_physical()
            hit.contact = True

    def _lead(self, hit: Hit) -> i64:
        user, target, level = hit.user, hit.target, hit.user.build.level
        physical = base_damage(level, self.power, user.staged_stat(ATK), target.staged_stat(DEF))
        return physical - base_damage(level, self.power, user.staged_stat(SPA), target.staged_stat(SPD))
