// Taking a seat: where an invitation leads, and what to do when a seat is refused.
import { get, route } from "./api.js";
import { h, put } from "./dom.js";
import { Entrant } from "./entrant.js";
import { actionForm } from "./form.js";
import { forgetSeat, seatsInBrowser, setSeatInTab } from "./memory.js";
import { notice, playerName } from "./widgets.js";

/** Opens the battle in this tab, from `seat`. */
export function sit(page, battle, seat) {
  const address = route(["battle", battle]);
  setSeatInTab(battle, seat);
  if (location.hash === address) page.reload();
  else location.replace(address); // Takes an invitation's token out of the address bar and the history.
}

export function joinPage(page, battle) {
  const [slot, token] = [page.query.get("slot"), page.query.get("token")];
  // People come back by the link that they were sent, which the server no longer takes.
  const held = seatsInBrowser(battle).find((seat) => seat.slot === slot);
  return held ? sit(page, battle, held) : offerSeat(page, battle, { slot, token });
}

async function offerSeat(page, battle, seat) {
  const [summary, options] = await Promise.all([get(`api/battles/${encodeURIComponent(battle)}`), get("web/options")]);
  if (page.signal.aborted) return;
  if (!seat.token || !["p1", "p2"].includes(seat.slot) || summary.state === "ended") {
    const why = summary.state === "ended" ? "The battle has ended." : "Part of the link is missing. Ask for it again.";
    const watch = h("a.button", { href: route(["battle", battle]) }, "Watch instead");
    put(page.root, notice("This invitation cannot be used", why, watch));
    return;
  }
  const entrant = new Entrant(options.formats.find(({ id }) => id === summary.format));
  const join = async () => {
    const entry = await entrant.read();
    if (entry) sit(page, battle, { ...seat, ...entry });
  };
  const foe = seat.slot === "p1" ? "p2" : "p1";
  const title = h("h1.versus", {}, "Battle against ", playerName(summary.names[foe], summary.verified[foe]));
  const format = h("p.muted", {}, `Format: ${summary.format}`);
  put(page.root, h("section.card.narrow", {}, title, format, actionForm("Take the seat", join, entrant.element)));
}

export function seatRefused(page, battle, seat, { code, message }) {
  setSeatInTab(battle, null);
  if (code === "bad_token") forgetSeat(seat);
  const askAgain = actionForm("Try again", () => offerSeat(page, battle, seat));
  const sitWith = (label, changes) =>
    h("button.primary", { onclick: () => sit(page, battle, { ...seat, ...changes }) }, label);
  const remedies = {
    name_taken: askAgain,
    bad_secret: askAgain,
    team_fixed: sitWith("Play with the seat's team", { team: "" }),
    replaced: sitWith("Play here"),
  };
  const watch = code !== "not_found" && h("button", { onclick: page.reload }, "Watch instead");
  const lobby = h("a.button", { href: "#/" }, "Go to the lobby");
  put(page.root, notice("You are not in this seat", message, remedies[code], watch, lobby));
}
