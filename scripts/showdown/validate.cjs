// Showdown's team validator as a black box.
//   validate.cjs FORMAT    reads one paste a line as JSON, and prints its problems and its packed form
const readline = require('node:readline');
const { Teams } = require('@pkmn/sim');
const validatorOf = require('./validator.cjs');

const validator = validatorOf(process.argv[2]);
readline.createInterface({ input: process.stdin }).on('line', line => {
  const team = Teams.import(JSON.parse(line));
  const packed = Teams.pack(team);
  console.log(JSON.stringify({ problems: validator.validateTeam(team) ?? [], packed }));
});
