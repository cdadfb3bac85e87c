// How ratings and records are written, on the leaderboard and on a player's page.
import { route } from "./api.js";
import { h } from "./dom.js";
import { percent, playerName } from "./widgets.js";

export function playerLink(name, verified, format) {
  return h("a", { href: route(["player", name], { verified, format }) }, playerName(name, verified));
}

export const rating = (row) => [
  h("strong", {}, Math.round(row.rating)),
  h("small", {}, ` ± ${Math.round(row.rating_margin)}`),
];

export const record = ({ wins, losses, draws }) => `${wins}–${losses}–${draws}`;

export function winRate({ win_rate: rate, interval: [low, high] }) {
  const range = h("span.range", { "aria-hidden": "true", "--low": low, "--high": high, "--rate": rate });
  return h(
    "span.rate",
    {},
    range,
    h("span", {}, percent(rate), h("small", {}, ` ${Math.round(100 * low)}–${percent(high)}`)),
  );
}

export function table(headings, rows) {
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      headings.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  return h(
    "table",
    {},
    head,
    h(
      "tbody",
      {},
      rows.map((cells) =>
        h(
          "tr",
          {},
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );
}
