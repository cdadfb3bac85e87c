import { get, route } from "./api.js";
import { h, put } from "./dom.js";
import { playerLink, rating, record, table, winRate } from "./standings.js";
import { notice } from "./widgets.js";

const PAGE = 100;

export async function leaderboardPage({ root, query, signal }) {
  const offset = Math.max(0, Math.floor(query.get("offset")) || 0);
  const [board, { formats }] = await Promise.all([
    get("api/leaderboard", { format: query.get("format"), offset, limit: PAGE + 1 }),
    get("web/options"),
  ]);
  if (signal.aborted) return;
  const section = (title, about, rows, verified, advice) => {
    const cells = (row, index) => [
      offset + index + 1,
      playerLink(row.name, verified, board.format),
      rating(row),
      record(row),
      winRate(row),
    ];
    const content = rows.length
      ? table(["#", "Player", "Rating", "W–L–D", "Win rate"], rows.slice(0, PAGE).map(cells))
      : notice("Nobody here yet", advice);
    return h("section.card.stack.ranking", {}, h("h2", {}, title), h("p.muted", {}, about), content);
  };
  const link = (label, to) =>
    h("a.button", { href: route(["leaderboard"], { format: board.format, offset: to }) }, label);
  const formatLink = ({ id }) =>
    h("a.button", { href: route(["leaderboard"], { format: id }), "aria-current": id === board.format && "page" }, id);
  const more = Math.max(board.verified.length, board.unverified.length) > PAGE;
  put(
    root,
    h(
      "div.stack.wide",
      {},
      h("h1", {}, "Leaderboard ", h("small", {}, board.format)),
      h("div.row.formats", { role: "group", "aria-label": "Formats" }, formats.map(formatLink)),
      section(
        "Verified",
        "Handles whose owners showed their secret.",
        board.verified,
        true,
        "Claim a name with arena register, and play on the ladder.",
      ),
      section(
        "Unverified",
        "Anyone may play under these names.",
        board.unverified,
        false,
        "Finish a battle between two different names.",
      ),
      h("div.row", {}, offset > 0 && link("Higher", Math.max(0, offset - PAGE)), more && link("Lower", offset + PAGE)),
      h("p.muted", {}, "Margins and ranges are at 95%. Ratings whose margins overlap may be in either order."),
    ),
  );
}
