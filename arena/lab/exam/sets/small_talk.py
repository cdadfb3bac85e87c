"""What a stream's viewers say. No line names a player or Pokémon of the battle, or states a rule."""

from typing import Final

# fmt: off
CALLS: Final = ("Turn {turn}.", "On to turn {turn}.", "Turn {turn} now.", "This is turn {turn}.", "And turn {turn}.")
SPEAKERS: Final = tuple(f"viewer{number}" for number in range(11, 400, 7))
OPENERS: Final = ("", "", "", "", "", "honestly, ", "off topic, but ", "by the way, ", "ok so ", "ha, ", "well, ")
CLOSERS: Final = ("", "", "", "", "", " lol", ", no joke", ", anyway", " haha", ", just saying", " :)")

WORDS: Final = {
    # The moves that make the changes are here too, so that searching for one does not find the fact.
    "move": (
        "Soak", "Knock Off", "Block", "Worry Seed", "Ingrain", "Hypnosis", "Bulldoze", "Thunder Wave", "Surf",
        "Earthquake", "Shadow Ball", "Toxic", "Taunt", "Encore", "Ice Beam", "Trick Room", "Substitute", "Body Slam",
    ),
    "item": ("Air Balloon", "Leftovers", "Choice Scarf", "Life Orb", "Focus Sash", "Shed Shell", "Lum Berry"),
    "when": (
        "last week", "yesterday", "last season", "in my first tournament", "on the ladder last night", "years ago",
        "at the spring cup", "in a friendly on Sunday", "in the qualifiers", "last winter",
    ),
    "person": ("my brother", "my sister", "a friend", "my flatmate", "my cousin", "a colleague", "my old coach"),
    "food": ("noodles", "toast", "dumplings", "soup", "pizza", "curry", "pancakes", "rice", "tacos", "porridge"),
    "drink": ("tea", "coffee", "lemonade", "cocoa", "orange juice", "cold milk"),
    "place": ("the train", "the library", "the kitchen", "the office", "a bus", "the garden", "an airport", "bed"),
    "chore": ("the laundry", "my homework", "the dishes", "my tax form", "a report", "the shopping", "my packing"),
    "gear": ("microphone", "overlay", "camera", "music", "scoreboard", "font", "intro", "lighting"),
    "praise": ("great", "much better", "lovely", "a bit loud", "odd", "charming", "fine", "old-fashioned", "tidy"),
    "number": ("two", "three", "four", "five", "six", "seven", "nine", "ten", "twelve", "twenty", "forty"),
    "pet": ("cat", "dog", "parrot", "rabbit", "hamster", "tortoise"),
    "hobby": ("chess", "knitting", "climbing", "baking", "the piano", "running", "pottery", "drawing"),
}

LINES: Final = (
    "{when} I lost a game to {move} and I am still thinking about it",
    "{when} my {mon} got hit by {move} and I forgot all about it {number} turns later",
    "{person} beat me {when} with nothing but {mon} and {rival}",
    "{when} I gave my {mon} the {item} and regretted it",
    "I saw a replay {when} where {move} decided everything on turn {number}",
    "{person} swears by the {item} and will not hear a word against it",
    "does anyone have a good {mon} set for my own team",
    "I spent {number} hours building a team around {mon} and never used it",
    "{when} somebody clicked {move} against my {mon} and I just resigned",
    "my favourite will always be {mon}, though {person} prefers {rival}",
    "I keep meaning to try {move} in my own games",
    "{when} I misclicked {move} with {number} seconds on the clock",
    "who else had a {mon} card as a kid",
    "I drew {mon} {when} and {person} thought it was {rival}",
    "{when} I forgot to give {mon} its {item} and only noticed after {number} games",
    "the animation for {move} was {praise} in the old games",
    "I would watch {number} hours of {mon} against {rival} some other day",
    "is there a guide to the {item} that is not {number} pages long",
    "watching from {place} with {food} and {drink}",
    "I should be doing {chore} but here I am",
    "the {gear} is {praise} today",
    "can we get the {gear} from {when} back",
    "my {pet} just walked across the keyboard and knocked over my {drink}",
    "back in {number} minutes, I have to see to the {food}",
    "{person} says hello from {place}",
    "I have followed this channel for {number} months now",
    "I took up {hobby} {when} and it is harder than it looks",
    "is {food} with {drink} a strange dinner",
    "the stream froze for {number} seconds here in {place}",
    "{person} promised to do {chore} if I stop talking about {hobby}",
    "I named my {pet} after {mon} and nobody at the vet could spell it",
    "how many rounds are left after this one, {number}",
    "it has rained for {number} days here and the {pet} refuses to go out",
    "I tried to explain this game to {person} over {food} and gave up",
    "the signal in {place} is {praise} for once",
    "is anybody here into {hobby} or is it just me and {person}",
    "I burnt the {food} {when} because of a stream like this",
    "only {number} more days until my holiday, and I still have not started {chore}",
    "thanks to whoever fixed the {gear}, it is {praise} now",
    "{person} got me a {mon} mug and it is full of {drink} right now",
)
# fmt: on
