"""The numbered rules that rulings cite. They explain the engine, and decide nothing."""

from typing import Final, NamedTuple

VERSION: Final = 2


class Rule(NamedTuple):
    number: str
    title: str
    text: str

    def __str__(self) -> str:
        return f"{self.number} {self.title}. {self.text}"


CHAPTERS: Final = {
    "1": "What can be decided",
    "2": "Teams",
    "3": "Choices",
    "4": "Order",
    "5": "Damage and accuracy",
    "6": "Moves that do nothing",
}
RULES: Final[dict[str, Rule]] = {}


def _rule(number: str, title: str, text: str) -> str:
    RULES[number] = Rule(number, title, text)
    return number


# fmt: off
GENERATION: Final = _rule("1.1", "Generation 9", "Battles are singles by the rules of Generation 9, whichever "
    "generation a Pokémon comes from. What held in an earlier game does not count.")
HIDDEN: Final = _rule("1.2", "Hidden information", "No verdict is given if it would change with something that the "
    "position does not show, such as an ability, an item, a stat, a disguise by Illusion, or a choice still to be "
    "made, as the foe's to terastallize is.")
DICE: Final = _rule("1.3", "Dice", "No verdict is given if it would change with a roll that is still to come.")
HOUSE_RULES: Final = _rule("1.4", "House rules", "No verdict is given under an agreement that is not part of the "
    "format.")
UNKNOWN: Final = _rule("1.5", "Unknown content", "No verdict is given if it turns on a Pokémon, move, ability, item, "
    "condition or format that the arena does not know, or that Generation 9 does not have.")

TEAM: Final = _rule("2.1", "A team", "A team is a readable paste with as many Pokémon as the format says (kanto: 6), "
    "each of a different species if it has Species Clause (all but gen9customgame do). Items may repeat.")
SPECIES: Final = _rule("2.2", "Species", "Each species is one that the format allows (kanto: numbers 1 to 151, in "
    "their usual forms), with a gender that it can have.")
ABILITY: Final = _rule("2.3", "Abilities", "A Pokémon has one of its own species' abilities, the hidden one included. "
    "In gen9customgame it may have any ability, and any moves.")
MOVESET: Final = _rule("2.4", "Moves", "A Pokémon has one to four different moves that its species can learn and that "
    "Generation 9 still has. It no longer has Hidden Power, Pursuit or Return, among others.")
ITEM: Final = _rule("2.5", "Items", "A Pokémon holds at most one item, and Generation 9 must still have it.")
TRAINING: Final = _rule("2.6", "Training", "The level is the format's (kanto: 50; the others: up to 100). EVs are at "
    "most 252 in a stat and 510 in all, except in gen9customgame. IVs are 0 to 31.")
BANS: Final = _rule("2.7", "Bans and clauses", "A format may ban species, abilities, items and moves, as gen9ou does, "
    "and may forbid a repeated item or a misleading nickname.")
FORMS: Final = _rule("2.8", "Forms and Tera types", "Some forms need an item or a move. A Pokémon may have any Tera "
    "type, unless its species always has one, as Ogerpon and Terapagos do.")

CHOICE: Final = _rule("3.1", "A choice", "Each turn a side picks one move that its active Pokémon knows, or a switch. "
    "A move may be picked even if it will fail, and even in sleep.")
PP: Final = _rule("3.2", "PP", "Each use of a move costs 1 PP, or 2 if it is aimed at a foe with Pressure. A move with "
    "none left cannot be picked. Switching restores none.")
STRUGGLE: Final = _rule("3.3", "Struggle", "Struggle can be picked only when no other move can.")
CHOICE_LOCK: Final = _rule("3.4", "Choice lock", "The holder of a Choice Band, Specs or Scarf can pick only the first "
    "move that it used, until it leaves the field or loses the item.")
BARRED: Final = _rule("3.5", "Barred moves", "Taunt (3 turns) and Assault Vest bar status moves. Disable (4 turns) "
    "bars one move, Encore (3 turns) all but one, Torment the last one used, and Imprison those that its user knows. "
    "Some other effects bar moves, and a few moves have a condition of their own.")
COMMITTED: Final = _rule("3.6", "Committed", "A Pokémon that is charging, recharging or on a rampage must go on, and "
    "cannot switch.")
SWITCH: Final = _rule("3.7", "Switching", "A switch brings in a benched teammate that has not fainted. The one that "
    "leaves loses its stat stages and passing conditions, but keeps its HP, status and PP.")
TRAPPED: Final = _rule("3.8", "Trapping", "A Pokémon held by a move, or by Arena Trap (if grounded), Magnet Pull (if "
    "Steel) or Shadow Tag, cannot switch. Ghost types and holders of Shed Shell are never held.")
REPLACEMENT: Final = _rule("3.9", "Replacements", "After a faint or a move like U-turn, that side must switch and the "
    "other waits. Nobody chooses once the battle is over.")
TERA: Final = _rule("3.10", "Terastallization", "Where the format has it (kanto does not), each side may terastallize "
    "once in a battle, along with a move that it picks freely. It happens before any move is used.")
PREVIEW: Final = _rule("3.11", "Team preview", "Where the format has it, each side first sees the other's species and "
    "picks any one of its own team to lead.")
REVIVAL: Final = _rule("3.12", "Revival", "After Revival Blessing, its user's side picks a fainted teammate.")

PRIORITY: Final = _rule("4.1", "Priority", "Switches come before moves, and moves of higher priority before those of "
    "lower, whatever the Speed.")
SPEED: Final = _rule("4.2", "Speed", "At equal priority the faster Pokémon acts first. Stages, items and abilities "
    "count; paralysis halves Speed, and Tailwind doubles it. A tie is settled by a roll.")
TRICK_ROOM: Final = _rule("4.3", "Trick Room", "For its 5 turns the slower Pokémon acts first. Priority is unchanged.")
BRACKET: Final = _rule("4.4", "Early and late", "A few items and abilities, such as Quick Claw and Lagging Tail, put "
    "their holder first or last among moves of equal priority.")

DAMAGE: Final = _rule("5.1", "Damage", "Damage comes from level, power and the two stats, times a roll of 85 to 100%. "
    "Each move is physical or special by itself, not by its type. A range assumes a hit, and no lucky critical hit.")
TYPES: Final = _rule("5.2", "Types", "A move of its user's type does 1.5 times the damage. Each of the target's types "
    "doubles it, halves it or leaves it alone. Steel does not resist Ghost or Dark.")
MODIFIERS: Final = _rule("5.3", "Modifiers", "Stages, abilities, items, burn, screens, weather and terrain change "
    "damage while they last. Weather, terrain and screens last 5 turns, or 8 with the right item, even if an ability "
    "began them.")
USED_UP: Final = _rule("5.4", "Used-up items", "An item that was eaten, popped, spent or knocked off does nothing "
    "more, and switching does not bring it back.")
ACCURACY: Final = _rule("5.5", "Accuracy", "A move hits for certain if its accuracy, after stages and other effects, "
    "is 100% or more, or if it never misses. Most moves miss a target that is in the air or under ground or water.")
TERA_TYPES: Final = _rule("5.6", "Tera types", "A terastallized Pokémon has only its Tera type, until it faints; a "
    "Stellar one keeps its types. Its old types still give 1.5 times the damage, and one that is also its Tera type 2.")

EFFECT: Final = _rule("6.1", "Having an effect", "A move has an effect if, used now and not missing, it does what it "
    "is for. One that needs something, such as a sleeping target or its user's first turn out, fails without it.")
TYPE_IMMUNITY: Final = _rule("6.2", "Immune types", "Normal and Fighting attacks do not affect Ghost, nor Ghost "
    "Normal, Electric Ground, Ground Flying, Psychic Dark, Poison Steel, or Dragon Fairy. Of status moves, only "
    "Thunder Wave heeds this.")
SHIELDED: Final = _rule("6.3", "Other immunities", "An ability, item or condition can stop a move: Levitate and Air "
    "Balloon stop Ground attacks, Water Absorb stops Water moves, and so on. Mold Breaker ignores such abilities.")
STATUS_IMMUNITY: Final = _rule("6.4", "Types and statuses", "Fire types cannot be burned, Electric paralysed, Ice "
    "frozen, nor Poison or Steel poisoned. Grass types ignore powder moves and Leech Seed.")
ONE_STATUS: Final = _rule("6.5", "One status", "A Pokémon with a status cannot get another.")
SLEEP_CLAUSE: Final = _rule("6.6", "Sleep Clause", "Where the format has it (kanto and gen9randombattle), a side "
    "cannot put a foe to sleep while another that it put to sleep still sleeps. Rest does not count.")
SUBSTITUTE: Final = _rule("6.7", "Substitute", "A Substitute takes attacks and blocks most status moves. Sound moves "
    "and Infiltrator pass it.")
STACKING: Final = _rule("6.8", "Stacking", "Spikes go up to 3 layers, Toxic Spikes to 2 and Stockpile to 3. Any other "
    "hazard, screen, weather, terrain or condition cannot be added while it is there; a room used again ends.")
LIMITS: Final = _rule("6.9", "Limits", "A stat stage stays within -6 and +6, and healing does nothing at full HP.")
# fmt: on


def text() -> str:
    """The whole book, as plain text."""
    chapters = [
        "\n".join([f"{number}. {title}", *(str(rule) for rule in RULES.values() if rule.number[0] == number)])
        for number, title in CHAPTERS.items()
    ]
    return "\n\n".join([f"Battle Arena rulebook, version {VERSION}", *chapters]) + "\n"
