// A list of battles, each a link to watch or replay it.
import { route } from "./api.js";
import { h } from "./dom.js";
import { playerName } from "./widgets.js";

const UNITS = [
  [86400, "day"],
  [3600, "hour"],
  [60, "minute"],
];
const ENDINGS = { resigned: "by resignation", timeout: "on time", absent: "by absence", forfeit: "by forfeit" };

function ago(time) {
  const seconds = Date.now() / 1000 - time;
  const [size, unit] = UNITS.find(([size]) => seconds >= size) ?? [];
  return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / size), unit) : "just now";
}

function standing({ state, turn, winner, reason, ended_at: endedAt }) {
  if (state === "waiting") return "Waiting for players";
  if (state === "playing") return turn ? `Turn ${turn}` : "Team preview";
  const outcome =
    winner === null
      ? `No result (${reason})`
      : winner === "draw"
        ? "Draw"
        : ENDINGS[reason] && `Won ${ENDINGS[reason]}`;
  return [outcome, turn > 0 && `${turn} ${turn === 1 ? "turn" : "turns"}`, ago(endedAt)].filter(Boolean).join(" · ");
}

function row(battle) {
  const { id, state, turn, names, verified, winner } = battle;
  const side = (seat) =>
    h("span.side", {}, playerName(names[seat], verified[seat]), winner === seat && h("span.tag.up", {}, "won"));
  const href = route([state === "ended" && turn > 1 ? "replay" : "battle", id]);
  const players = h("span.versus", {}, side("p1"), h("span.vs", {}, "vs"), side("p2"));
  const live = state === "playing" && h("span.live", {}, "Live");
  return h("li", {}, h("a", { href }, players, h("small", {}, live, `${standing(battle)} · ${battle.format}`)));
}

export const battleList = (battles) => h("ul.battles", {}, battles.map(row));
