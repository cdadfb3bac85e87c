// Writes the game's facts (numbers, flags and names; no text and no logic) into arena/engine/data.
const fs = require('node:fs');
const path = require('node:path');
const { Dex, toID } = require('@pkmn/sim');
const validatorOf = require('./validator.cjs');

const dex = Dex.forGen(9);
const folder = path.join(__dirname, '../../arena/engine/data');
const STATS = ['hp', 'atk', 'def', 'spa', 'spd', 'spe'];

const isEmpty = value => !value || (typeof value === 'object' && !Object.keys(value).length);
const compact = record => Object.fromEntries(Object.entries(record).filter(([, value]) => !isEmpty(value)));

/** One record a line, so that a new export gives a readable diff. */
function write(name, entries) {
  const lines = entries.map(([id, record]) => `${JSON.stringify(id)}:${JSON.stringify(record)}`);
  fs.writeFileSync(path.join(folder, `${name}.json`), `{\n${lines.join(',\n')}\n}\n`);
}

const table = (things, record) => things.filter(thing => thing.num > 0).map(thing => [thing.id, compact(record(thing))]);
const hasCode = thing => Object.values(thing ?? {}).some(value => typeof value === 'function');

const outcome = effect => effect && compact({
  chance: effect.chance,
  boosts: effect.boosts,
  status: effect.status,
  volatile: effect.volatileStatus,
  self_boosts: effect.self?.boosts,
});

write('moves', table(dex.moves.all().filter(move => !move.realMove && move.id === toID(move.name)), move => ({
  name: move.name,
  type: move.type,
  category: move.category,
  target: move.target,
  pp: move.noPPBoosts ? move.pp : move.pp * 8 / 5,
  absent: Boolean(move.isNonstandard),
  ...(move.isNonstandard ? {} : {
    power: move.basePower,
    accuracy: move.accuracy === true ? 0 : move.accuracy,
    priority: move.priority,
    critical_stage: move.willCrit ? 3 : move.critRatio - 1,
    flags: Object.keys(move.flags).sort(),
    hits: move.multihit && [move.multihit].flat(),
    drain: move.drain,
    recoil: move.recoil,
    heal: move.heal,
    boosts: move.boosts,
    status: move.status,
    volatile: move.volatileStatus,
    side_condition: toID(move.sideCondition ?? move.slotCondition),
    field_condition: toID(move.weather ?? move.terrain ?? move.pseudoWeather),
    self_boosts: move.self?.boosts,
    self_volatile: move.self?.volatileStatus,
    secondaries: move.secondaries?.map(outcome),
    pivots: Boolean(move.selfSwitch),
    phazes: move.forceSwitch,
    thaws_target: move.thawsTarget,
    checks_type: move.category === 'Status' ? !move.ignoreImmunity : false,
    // A move that its numbers do not describe in full needs a class of ours.
    special: [move, move.self, ...(move.secondaries ?? []), ...(move.secondaries ?? []).map(s => s.self)].some(hasCode) || [
      'overrideOffensiveStat', 'overrideOffensivePokemon', 'overrideDefensiveStat', 'ignoreDefensive', 'ignoreAbility',
      'selfBoost', 'selfdestruct', 'breaksProtect', 'ohko', 'damage', 'multiaccuracy', 'struggleRecoil',
    ].some(key => move[key]) || Boolean(move.flags.cantusetwice),
  }),
})));

const allSpecies = dex.species.all().filter(species => species.num > 0 && !species.isCosmeticForme);
const fixedIvs = species => {
  const { eventOnly, eventData } = dex.species.getLearnsetData(species.id);
  return !species.isNonstandard && eventOnly && eventData?.length === 1 && eventData[0].ivs && STATS.map(stat => eventData[0].ivs[stat]);
};
const looks = allSpecies.flatMap(species => species.cosmeticFormes ?? []).map(name => dex.species.get(name));
write('species', table([...allSpecies, ...looks], species => ({
  name: species.name,
  number: species.num,
  form: species.forme,
  types: species.types,
  base_stats: STATS.map(stat => species.baseStats[stat]),
  abilities: Object.values(species.abilities).map(toID),
  gender: species.gender,
  hectograms: species.weighthg,
  evolves: species.nfe,
  base: species.baseSpecies !== species.name && toID(species.baseSpecies),
  cosmetic: looks.includes(species),
  absent: Boolean(species.isNonstandard),
  battle_only: toID([species.battleOnly].flat()[0]),
  required_items: species.requiredItems?.map(toID).filter(id => species.isNonstandard || !dex.items.get(id).isNonstandard),
  required_move: toID(species.requiredMove),
  tera_type: species.requiredTeraType,
  fixed_ivs: fixedIvs(species),
})));

const validator = validatorOf('gen9anythinggoes');
const presentMoves = dex.moves.all().filter(move => !move.isNonstandard).map(move => move.id).sort();

/** The moves that it learns in Generation 9, and those that it learned only before. */
function learnset(species) {
  const ever = new Set(dex.species.getFullLearnset(species.id).flatMap(entry => Object.keys(entry.learnset)));
  const candidates = presentMoves.filter(id => ever.has(id) || ever.has('sketch'));
  const now = species.isNonstandard ? [] : candidates.filter(id => !validator.checkCanLearn(dex.moves.get(id), species));
  return [now, presentMoves.filter(id => ever.has(id) && !now.includes(id))].map(ids => ids.join(' '));
}
const learnsets = new Map(allSpecies.map(species => [species.id, learnset(species)]));
const isAsBase = id => dex.species.get(id).forme && `${learnsets.get(id)}` === `${learnsets.get(toID(dex.species.get(id).baseSpecies))}`;
write('learnsets', [...learnsets].filter(([id]) => !isAsBase(id)));

write('abilities', table(dex.abilities.all(), ability => ({
  name: ability.name,
  flags: Object.keys(ability.flags).sort(),
})));

write('items', dex.items.all().filter(item => item.num >= 0).map(item => [item.id, compact({
  name: item.name,
  absent: Boolean(item.isNonstandard),
  berry: item.isBerry,
  fling_power: item.fling?.basePower,
  users: item.itemUser?.map(toID),
  gives_form: toID(item.forcedForme),
  // Whether the simulator attaches any behaviour to the item itself.
  special: Object.keys(item).some(key => /^on[A-Z]/.test(key) && item[key]),
})]));

write('natures', dex.natures.all().map(nature => [nature.id, compact({ name: nature.name, plus: nature.plus, minus: nature.minus })]));

const types = dex.types.names().filter(name => name !== 'Stellar');
const multiplier = (attack, defence) => (dex.getImmunity(attack, defence) ? 2 ** dex.getEffectiveness(attack, defence) : 0);
write('types', types.map(attack => [
  attack, Object.fromEntries(types.map(defence => [defence, multiplier(attack, defence)]).filter(([, times]) => times !== 1)),
]));
