// One player's rating, its history, head-to-head records and games.
import { get } from "./api.js";
import { battleList } from "./battle-list.js";
import { lineChart } from "./chart.js";
import { h, put } from "./dom.js";
import { playerLink, rating, record, table, winRate } from "./standings.js";
import { notice, playerName } from "./widgets.js";

const GRID = 50;

function history(ratings) {
  const [low, high] = [
    GRID * Math.floor(Math.min(...ratings) / GRID),
    GRID * Math.floor(Math.max(...ratings) / GRID + 1),
  ];
  const ticks = [low, (low + high) / 2, high].map((value) => [value, value]);
  const games = ratings.length - 1;
  return lineChart(`Rating over the last ${games === 1 ? "game" : `${games} games`}`, [{ values: ratings }], ticks)
    .element;
}

function figures({ standing, history: ratings }) {
  if (!standing) return notice("No rated games yet", "A finished game on the ladder gives a rating.");
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return [
    h(
      "dl.figures",
      {},
      figure("Rating", rating(standing)),
      figure("Won–lost–drawn", record(standing)),
      figure("Win rate", winRate(standing)),
    ),
    history(ratings),
  ];
}

async function games(query, before) {
  const { battles, next } = await get("api/battles", { ...query, before, limit: 20 });
  const onclick = () =>
    games(query, next).then(
      (older) => more.replaceWith(...older),
      (error) => put(more, `${error.message} Try again`),
    );
  const more = h("button", { onclick }, "Older games");
  return battles.length
    ? [battleList(battles), ...(next ? [more] : [])]
    : [notice("No games under this name", "Check the spelling.")];
}

export async function playerPage({ root, query, signal }, name) {
  const who = { verified: query.get("verified") === "true", format: query.get("format") };
  const [player, list] = await Promise.all([get("api/players", { name, ...who }), games({ player: name, ...who })]);
  if (signal.aborted) return;
  const rivals = player.opponents.map((row) => [
    playerLink(row.name, row.verified, player.format),
    record(row),
    winRate(row),
  ]);
  put(
    root,
    h(
      "div.stack.wide",
      {},
      h(
        "h1.versus",
        {},
        playerName(player.standing?.name ?? name, who.verified),
        h("small", {}, `${who.verified ? "verified" : "unverified"} · ${player.format}`),
      ),
      h("section.card.stack", {}, figures(player)),
      rivals.length > 0 &&
        h("section.card.stack", {}, h("h2", {}, "Head to head"), table(["Opponent", "W–L–D", "Win rate"], rivals)),
      h("section.card.stack", {}, h("h2", {}, "Games"), list),
    ),
  );
}
