// Writes what Showdown's validator refuses in gen9ou, and allows in Anything Goes, into our gen9ou.toml.
//   export-bans.cjs DAY    the day on which the installed @pkmn/sim was published, such as 2026-06-18
const fs = require('node:fs');
const path = require('node:path');
const { Dex } = require('@pkmn/sim');
const validatorOf = require('./validator.cjs');

const day = process.argv[2];
if (!/^\d{4}-\d\d-\d\d$/.test(day)) throw new Error('Give the day, such as 2026-06-18.');
const file = path.join(__dirname, '../../arena/engine/formats/gen9ou.toml');
const dex = Dex.forGen(9);
const [strict, lax] = ['gen9ou', 'gen9anythinggoes'].map(validatorOf);

const problems = (validator, set) => validator.validateTeam([
  { species: 'Mew', ability: 'Synchronize', moves: ['Rest'], item: '', nature: 'Bold', evs: { hp: 4 }, ...structuredClone(set) },
]) ?? [];
const isBanned = set => problems(strict, set).some(problem => /banned/.test(problem) && !problems(lax, set).includes(problem));
const present = table => table.all().filter(thing => !thing.isNonstandard && thing.num > 0 && !thing.isCosmeticForme);

const abilities = present(dex.abilities).filter(({ name }) => isBanned({ ability: name }));
const bans = {
  // A battle-only form is checked as the form that it is brought in.
  species: present(dex.species).filter(species => !species.battleOnly && isBanned({
    species: species.name,
    ability: Object.values(species.abilities).find(name => !abilities.includes(dex.abilities.get(name))) ?? 'Synchronize',
    item: species.requiredItems?.[0] ?? '',
  })),
  abilities,
  items: present(dex.items).filter(({ name }) => isBanned({ item: name })),
  moves: present(dex.moves).filter(({ name }) => isBanned({ moves: [name] })),
};
// A form that an item brings on in battle is banned through its own name.
bans.species.push(...present(dex.species).filter(species => species.battleOnly && species.requiredItems && isBanned({
  species: species.battleOnly, ability: dex.species.get(species.battleOnly).abilities[0], item: species.requiredItems[0],
}) && !bans.species.includes(dex.species.get(species.battleOnly))));

const wrap = names => names.map(name => `"${name}",`).join('\0').replace(/(.{1,112})(\0|$)/g, '    $1\n').replace(/\0/g, ' ');
const lists = Object.entries(bans).map(([kind, things]) => `${kind} = [\n${wrap(things.map(it => it.name).sort())}]\n`);
const head = fs.readFileSync(file, 'utf8').split('[bans]\n')[0];
fs.writeFileSync(file, `${head}[bans]\ndated = ${day}\n${lists.join('')}`);
