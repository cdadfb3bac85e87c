// Shows the page that the address names after its #.
import { h, put } from "./dom.js";
import { joinPage } from "./join.js";
import { leaderboardPage } from "./leaderboard.js";
import { livePage } from "./live.js";
import { lobbyPage } from "./lobby.js";
import { playerPage } from "./player.js";
import { openPage, replayPage } from "./replay-pages.js";
import { loading, notice } from "./widgets.js";

// Each takes `{ root, query, signal, reload }`, and the rest of the path. `signal` aborts when the visitor leaves.
const PAGES = new Map([
  ["", lobbyPage],
  ["battle", livePage],
  ["join", joinPage],
  ["replay", replayPage],
  ["open", openPage],
  ["leaderboard", leaderboardPage],
  ["player", playerPage],
]);

const root = document.querySelector("main");
let visit = null;

async function show() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, rest = ""] = path.split("/");
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  document.title = "Battle Arena";
  put(root, loading("the page"));
  scrollTo(0, 0);
  try {
    if (!PAGES.has(name)) throw new Error("There is no page at this address.");
    await PAGES.get(name)({ root, query: new URLSearchParams(search), signal, reload: show }, decodeURIComponent(rest));
  } catch (error) {
    const actions = [h("button", { onclick: show }, "Try again"), h("a.button", { href: "#/" }, "Go to the lobby")];
    if (!signal.aborted) put(root, notice("This page cannot be shown", error.message, ...actions));
  }
}

addEventListener("hashchange", () => {
  root.focus({ preventScroll: true });
  show();
});
show();
