// Where an invitation leads.
import { get, route } from "./api.js";
import { h, put } from "./dom.js";
import { Entrant } from "./entrant.js";
import { actionForm } from "./form.js";
import { keepSeat } from "./memory.js";
import { notice, playerName } from "./widgets.js";

export async function joinPage({ root, query, signal }, battle) {
  const [slot, token] = [query.get("slot"), query.get("token")];
  const [summary, options] = await Promise.all([get(`api/battles/${encodeURIComponent(battle)}`), get("web/options")]);
  const watch = route(["battle", battle]);
  if (signal.aborted) return;
  if (!token || !["p1", "p2"].includes(slot) || summary.state === "ended") {
    const why = summary.state === "ended" ? "The battle has ended." : "Part of the link is missing. Ask for it again.";
    put(root, notice("This invitation cannot be used", why, h("a.button", { href: watch }, "Watch instead")));
    return;
  }
  const entrant = new Entrant(options.formats.find(({ id }) => id === summary.format));
  const join = async () => {
    const entry = await entrant.read();
    if (!entry) return;
    keepSeat(battle, { slot, token, ...entry });
    location.replace(watch); // Takes the token out of the address bar and the history.
  };
  const foe = slot === "p1" ? "p2" : "p1";
  const title = h("h1.versus", {}, "Battle against ", playerName(summary.names[foe], summary.verified[foe]));
  put(root, h("section.card.narrow", {}, title, actionForm("Take the seat", join, entrant.element)));
}
