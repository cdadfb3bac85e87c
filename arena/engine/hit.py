"""One use of a move: its numbers as effects have changed them, and how it has gone so far."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from arena.engine import traits
from arena.engine.modifiers import HALF_MORE, UNCHANGED, Modifier
from arena.engine.move import PHYSICAL, SPECIAL, Move, Secondary
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, SPA, SPD


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Hit:
    def __init__(self, state: State, user: Pokemon, target: Pokemon, move: Move, priority: i64) -> None:
        special = move.category == SPECIAL
        self.state = state
        self.user = user
        self.target = target  # the user itself, for a move that is not aimed at the foe or its side
        self.move = move
        self.priority = priority
        self.aim = move.aim
        self.type = move.type
        self.category = move.category
        self.power = move.power
        self.accuracy = move.accuracy
        self.critical_stage = move.critical_stage
        self.same_type_bonus: Modifier = HALF_MORE
        self.power_bonus: Modifier = UNCHANGED
        self.attack_bonus: Modifier = UNCHANGED
        self.attack_stat: i64 = SPA if special else ATK
        self.defense_stat: i64 = SPD if special else DEF
        self.fewest_hits = move.fewest_hits
        self.most_hits = move.most_hits
        self.secondary_odds: i64 = 1  # a factor on the chance of each added effect
        self.lent_secondary: Secondary | None = None  # by an ability or item
        self.contact = move.contact
        self.blockable = move.blockable

        self.called = False  # by another move
        self.handed_on = False  # it has called another move, which takes its place
        self.charged = False  # it spent the last turn charging
        self.delayed = False  # it lands turns after it was used
        self.uses_target_attack = False
        self.ignores_defense_stages = False
        self.ignores_evasion = False
        self.ignores_status_penalty = False
        self.ignores_ghost_immunity = False
        self.pierces = False  # it passes substitutes and screens
        self.cannot_miss = False  # even a target that is out of reach
        self.plain_accuracy = False  # no stage or modifier counts
        self.rolls_each_hit = False
        self.favours_many_hits = False
        self.drops_secondaries = False
        self.breaks_abilities = False
        self.mischievous = False  # it owes its priority to an ability, and so fails against Dark types
        self.bounced = False  # back at the Pokémon that used it
        self.converted = False  # an ability has changed its type
        self.stellar = False  # it has its type's one Stellar boost
        self.stays = False  # the user does not switch out after all

        self.number: i64 = 0  # of the present hit, from 1
        self.critical = False
        self.effectiveness: i64 = 0  # doublings
        self.on_decoy = False
        self.damage: i64 = 0  # of the present hit
        self.total_damage: i64 = 0

    def make_physical(self) -> None:
        self.category = PHYSICAL
        self.attack_stat = ATK
        self.defense_stat = DEF

    def touches(self) -> bool:
        """Whether effects that answer contact are set off."""
        return self.contact and not self.user.has(traits.NO_CONTACT_EFFECTS)
