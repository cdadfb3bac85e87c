// Live and recent battles, which update by themselves.
import { get } from "./api.js";
import { battleList } from "./battle-list.js";
import { h, put, sleep } from "./dom.js";
import { waysIn } from "./new-battle.js";
import { loading, notice } from "./widgets.js";

const REFRESH_MILLISECONDS = 2000;
const SHOWN = 15;
const SEARCHED = 200;

/** All battles of exactly that name, and those among the latest whose names contain it. */
async function find(state, search) {
  const list = async (query) => (await get("api/battles", { state, ...query })).battles;
  if (!search) return list({ limit: SHOWN });
  const [exact, latest] = await Promise.all([list({ player: search, limit: SHOWN }), list({ limit: SEARCHED })]);
  const near = latest.filter(({ names }) => `${names.p1}\n${names.p2}`.toLowerCase().includes(search.toLowerCase()));
  const byId = new Map([...exact, ...near].map((battle) => [battle.id, battle]));
  return [...byId.values()].sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, SHOWN);
}

/** Leaves an unchanged list alone, and keeps the keyboard's place in a changed one. */
function redraw(section, content) {
  if (section.firstChild?.isEqualNode(content)) return;
  const focused = section.contains(document.activeElement) && document.activeElement.href;
  put(section, content);
  [...section.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
}

export async function lobbyPage({ root, signal }) {
  const options = await get("web/options");
  if (signal.aborted) return;
  const [live, recent] = [h("div", {}, loading("battles")), h("div")];
  const refresh = async () => {
    const name = search.value.trim();
    try {
      const [playing, waiting, ended] = await Promise.all(
        ["playing", "waiting", "ended"].map((state) => find(state, name)),
      );
      if (name !== search.value.trim()) return;
      const advice = name ? "Check the spelling, or clear the search." : "Start a battle, or connect an agent.";
      const open = [...playing, ...waiting].slice(0, SHOWN);
      redraw(
        live,
        open.length
          ? battleList(open)
          : notice(name ? "No live battle has that name" : "Nobody is battling right now", advice),
      );
      redraw(
        recent,
        ended.length
          ? battleList(ended)
          : notice(name ? "No finished battle has that name" : "No battle has finished yet", advice),
      );
    } catch (error) {
      redraw(live, notice("The list cannot be updated", `${error.message} This page keeps trying.`));
    }
  };
  const search = h("input", {
    type: "search",
    placeholder: "Search by name",
    "aria-label": "Search by name",
    maxlength: 64,
    oninput: refresh,
  });
  const battles = h(
    "section.card.stack",
    {},
    h("div.heading", {}, h("h1", {}, "Battles"), search),
    h("h2", {}, "Live"),
    live,
    h("h2", {}, "Recent"),
    recent,
  );
  const [start, connect] = waysIn(options);
  put(root, h("div.lobby", {}, start, battles, connect));
  while (!signal.aborted) {
    if (!document.hidden) await refresh();
    await sleep(REFRESH_MILLISECONDS);
  }
}
