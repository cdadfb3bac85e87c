// The validator of a format, as Showdown's server has it.
const { TeamValidator } = require('@pkmn/sim');

/** Left as it comes, @pkmn/sim allows moves from earlier generations, which the server refuses. */
module.exports = format => Object.assign(new TeamValidator(format), { minSourceGen: 9 });
