// Showdown's Random Battle generator as a black box.
//   random-teams.cjs COUNT SEED    prints one team a line, each set as an array in the order of `PokemonSet`
const { Dex, toID } = require('@pkmn/sim');
const { TeamGenerators } = require('@pkmn/randoms');

const [count, seed] = process.argv.slice(2).map(Number);
const STATS = Dex.stats.ids();

const asArray = set => [
  toID(set.species), toID(set.ability), set.moves.map(toID), toID(set.item), toID(set.nature ?? 'serious'),
  STATS.map(stat => set.evs[stat]), STATS.map(stat => set.ivs[stat]), set.level, set.gender, '', set.teraType,
];

const generator = TeamGenerators.getTeamGenerator('gen9randombattle', [seed, 9, 9, 9]);
for (let dealt = 0; dealt < count; dealt++) console.log(JSON.stringify(generator.getTeam().map(asArray)));
