"""Attacks that pass over the damage formula."""

from mypy_extensions import i64

from arena.engine import marks
from arena.engine.hit import Hit
from arena.engine.modifiers import at_least_one
from arena.engine.move import Move
from arena.engine.types import ICE


class SeismicToss(Move):
    def fixed_damage(self, hit: Hit) -> i64:
        return hit.user.build.level


class NightShade(SeismicToss):
    pass


class SuperFang(Move):
    def fixed_damage(self, hit: Hit) -> i64:
        return at_least_one(hit.target.hp // 2)


class Endeavor(Move):
    def affects(self, hit: Hit) -> bool:
        return hit.user.hp < hit.target.hp

    def fixed_damage(self, hit: Hit) -> i64:
        return hit.target.hp - hit.user.hp


class MetalBurst(Move):
    def works(self, hit: Hit) -> bool:
        return hit.user.marked(marks.STRUCK)

    def fixed_damage(self, hit: Hit) -> i64:
        return at_least_one(hit.user.damage_taken * 3 // 2)


class Counter(Move):
    def works(self, hit: Hit) -> bool:
        return hit.user.marked(marks.STRUCK_PHYSICALLY) and not hit.called

    def fixed_damage(self, hit: Hit) -> i64:
        return at_least_one(hit.user.damage_taken * 2)


class MirrorCoat(Counter):
    def works(self, hit: Hit) -> bool:
        return hit.user.marked(marks.STRUCK) and not hit.user.marked(marks.STRUCK_PHYSICALLY) and not hit.called


class OneHitKnockout(Move):
    """Gains a point of accuracy for each level over the target, and cannot touch one of a higher level."""

    def prepare(self, hit: Hit) -> None:
        hit.plain_accuracy = True
        hit.accuracy += hit.user.build.level - hit.target.build.level

    def affects(self, hit: Hit) -> bool:
        return hit.user.build.level >= hit.target.build.level

    def fixed_damage(self, hit: Hit) -> i64:
        return hit.target.max_hp


class Fissure(OneHitKnockout):
    pass


class Guillotine(OneHitKnockout):
    pass


class HornDrill(OneHitKnockout):
    pass


class SheerCold(OneHitKnockout):
    def prepare(self, hit: Hit) -> None:
        super().prepare(hit)
        if not hit.user.has_type(ICE):
            hit.accuracy -= 10

    def affects(self, hit: Hit) -> bool:
        return super().affects(hit) and not hit.target.has_type(ICE)


class Ruination(SuperFang):
    pass


class Comeuppance(MetalBurst):
    pass
