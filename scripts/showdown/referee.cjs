// Showdown's simulator as a black box, on JSON lines.
//   referee.cjs sim            plays scripts as `arena sim` does, and adds each step's log
//   referee.cjs time SECONDS FORMAT   reads one paste a line, plays at random, and prints turns a second
//   referee.cjs validate       reads one paste a line, and prints its problems and the names that do not exist
const readline = require('node:readline');
const { Battle, Dex, Teams, TeamValidator } = require('@pkmn/sim');

const SWITCH_RATE = 0.12;
const TIMED_TURN_LIMIT = 300;

/** `prepare` sees the battle before the leads enter. Random Battle has Sleep Clause and no preview, as `kanto` does. */
function newBattle(format, teams, prepare = () => {}) {
  const battle = new Battle({ formatid: format === 'kanto' ? 'gen9randombattle' : format });
  battle.allowsTera = format !== 'kanto';
  prepare(battle);
  teams.forEach((team, index) => battle.setPlayer(`p${index + 1}`, { name: `p${index + 1}`, team }));
  return battle;
}

// The simulator moves the active Pokémon to the front; our slots are those of the team sheet.
const sheetOrder = side => side.pokemon.toSorted((a, b) => side.team.indexOf(a.set) - side.team.indexOf(b.set));
const healthyBench = side => sheetOrder(side).filter(mon => mon.hp && !mon.isActive);

/** Maps each of our choice texts to the simulator's. */
function options(side) {
  const request = side.activeRequest;
  if (side.battle.ended || !request || request.wait) return new Map();
  const [active] = side.active;
  const calling = (verb, team) => team.map(mon => [`switch ${side.team.indexOf(mon.set) + 1}`, `${verb} ${mon.position + 1}`]);
  if (request.teamPreview) return new Map(calling('team', side.pokemon));
  const isReviving = side.slotConditions[0].revivalblessing;
  const switches = calling('switch', isReviving ? sheetOrder(side).filter(mon => !mon.hp) : healthyBench(side));
  if (request.forceSwitch) return new Map(switches);
  const locked = active.getLockedMove();
  if (locked) return new Map([[`move ${locked}`, 'move 1']]);
  const moves = active.getMoves().filter(move => !move.disabled).map(({ id }) => [`move ${id}`, `move ${id}`]);
  const tera = side.battle.allowsTera && active.canTerastallize ? moves.map(([ours, theirs]) => [`${ours} tera`, `${theirs} terastallize`]) : [];
  return new Map([...(moves.length ? moves : [['move struggle', 'move 1']]), ...tera, ...(active.trapped ? [] : switches)]);
}

function describe(battle) {
  const sides = battle.sides.map(side => {
    const team = sheetOrder(side);
    const [active] = side.active;
    if (battle.ended) return { team: team.map(({ hp }) => ({ hp })) };
    if (!active) return { legal: [...options(side).keys()] };
    return {
      active: team.indexOf(active) + 1,
      ...(active.hp && {
        ability: active.ability,
        boosts: Object.fromEntries(Object.entries(active.boosts).filter(entry => entry[1] !== 0)),
      }),
      conditions: Object.fromEntries(Object.entries(side.sideConditions).map(([id, it]) => [id, it.layers || 1])),
      legal: [...options(side).keys()],
      team: team.map(({ hp, status, item, baseMoveSlots }) => (hp ? { hp, status, item, pp: baseMoveSlots.map(it => it.pp) } : { hp })),
    };
  });
  if (battle.ended) return { winner: battle.winner || 'draw', sides };
  return { turn: battle.turn, weather: battle.field.weather, terrain: battle.field.terrain, sides };
}

/** Stops before a step in which the active Pokémon tie in Speed, or whose choices it does not allow. */
function sim(script) {
  let { luck } = script;
  let tied = false;
  const battle = newBattle(script.format, script.teams.map(paste => Teams.import(paste)), it => {
    it.prng.rng.next = () => Math.floor(luck * 2 ** 32);
    it.prng.shuffle = () => { tied ||= new Set(it.getAllActive().map(mon => mon.speed)).size < it.getAllActive().length; };
    it.getRandomSwitchable = side => (healthyBench(side).length ? it.sample(healthyBench(side)) : null);
  });
  const answer = { states: [], log: [] };
  let read = 0;
  for (const step of [...script.steps, null]) {
    if (tied) return { ...answer, tied };
    answer.states.push(describe(battle));
    answer.log.push(battle.log.slice(read).filter((line, index, lines) => !/^\|(split|t:|$)/.test(line) && !/^\|split/.test(lines[index - 2])));
    read = battle.log.length;
    const inputs = step?.choices.map((choice, index) => {
      const allowed = options(battle.sides[index]);
      return choice || allowed.size ? allowed.get(choice) : null;
    });
    if (!inputs || inputs.includes(undefined)) break;
    ({ luck } = step);
    inputs.forEach((input, index) => input && battle.choose(`p${index + 1}`, input));
  }
  return answer;
}

// The nearest to `kanto` that the validator comes. It lets in later species, and moves that Generation 9 has dropped.
const TEAM_RULES = 'gen9customgame@@@Obtainable,NatDex Mod,Species Clause,'
  + '!!Default Level = 50,!!Max Level = 50,!!Max Move Count = 4';

function validate(paste) {
  const dex = Dex.forGen(9);
  const records = Teams.import(paste).flatMap(set => [
    dex.species.get(set.species), dex.abilities.get(set.ability), ...(set.item ? [dex.items.get(set.item)] : []),
    ...set.moves.map(move => dex.moves.get(move)),
  ]);
  return {
    problems: new TeamValidator(Dex.formats.validate(TEAM_RULES)).validateTeam(Teams.import(paste)) ?? [],
    dropped: records.filter(it => it.effectType === 'Move' && it.isNonstandard).map(it => it.name),
    unknown: records.filter(it => !it.exists).map(it => it.name),
  };
}

const any = list => list[Math.floor(Math.random() * list.length)];

function randomInput(side) {
  const inputs = [...options(side).values()];
  const kind = Math.random() < SWITCH_RATE ? 'switch' : 'move';
  return any(inputs.filter(input => input.startsWith(kind))) ?? any(inputs);
}

function turnsPerSecond(format, teams, seconds) {
  const started = performance.now();
  let turns = 0;
  while (performance.now() - started < 1000 * seconds) {
    const battle = newBattle(format, [any(teams), any(teams)].map(team => team.map(set => ({ ...set }))));
    while (!battle.ended && battle.turn < TIMED_TURN_LIMIT) {
      battle.sides.map(randomInput).forEach((input, index) => input && battle.choose(`p${index + 1}`, input));
    }
    turns += battle.turn;
  }
  return (1000 * turns) / (performance.now() - started);
}

async function main([mode, seconds, format]) {
  const teams = [];
  for await (const line of readline.createInterface({ input: process.stdin })) {
    if (mode === 'sim') console.log(JSON.stringify(sim(JSON.parse(line))));
    else if (mode === 'validate') console.log(JSON.stringify(validate(JSON.parse(line))));
    else teams.push(Teams.import(JSON.parse(line)));
  }
  if (mode === 'time') {
    turnsPerSecond(format, teams, 4); // warms the JIT
    console.log(turnsPerSecond(format, teams, Number(seconds)));
  }
}

main(process.argv.slice(2));
