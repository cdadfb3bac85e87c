// The lobby's two ways in: starting a battle here, and connecting an agent.
import { absolute, post, route, seatOf } from "./api.js";
import { h, put } from "./dom.js";
import { Entrant } from "./entrant.js";
import { actionForm } from "./form.js";
import { prefer, preferences, setSeatInTab } from "./memory.js";
import { copyable, field, select } from "./widgets.js";

const botPicker = (agents, chosen) =>
  select(
    agents.map((agent) => [agent, agent]),
    chosen,
  );

// POSIX shells take everything between single quotes as it stands.
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function personForm(format, label, opponent, ...fields) {
  const entrant = new Entrant(format);
  const start = async () => {
    const entry = await entrant.read();
    if (!entry) return;
    const battle = await post("api/battles", { format: format.id, p2: opponent() });
    setSeatInTab(battle.id, { ...seatOf(battle.p1_url), ...entry, friend: battle.p2_url && seatOf(battle.p2_url) });
    location.hash = route(["battle", battle.id]);
  };
  return actionForm(label, start, entrant.element, fields);
}

const MODES = {
  "Play a bot": (format, agents) => {
    const bot = botPicker(agents, "heuristic");
    return personForm(format, "Start the battle", () => ({ agent: bot.value }), field("Opponent", bot));
  },
  "Play a friend": (format) => personForm(format, "Make an invitation", () => ({})),
  "Bot vs bot": (format, agents) => {
    const [first, second] = [botPicker(agents, "heuristic"), botPicker(agents, "random")];
    const start = async () => {
      const battle = await post("api/battles", {
        format: format.id,
        p1: { agent: first.value },
        p2: { agent: second.value },
      });
      location.hash = route(["battle", battle.id]);
    };
    return actionForm(
      "Watch them fight",
      start,
      h("div.pair", {}, field("First bot", first), field("Second bot", second)),
    );
  },
};

/** The lobby's two cards, which both follow the format that is picked in the first. */
export function waysIn({ formats, agents }) {
  const [body, about, connect] = [h("div"), h("small"), h("section.card.stack")];
  let mode = "Play a bot";
  const tabs = Object.keys(MODES).map((name) => h("button", { onclick: () => open(name) }, name));
  const format = () => formats.find(({ id }) => id === picker.value);
  const open = (name) => {
    mode = name;
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.textContent === mode);
    put(body, MODES[mode](format(), agents));
  };
  const follow = () => {
    put(about, format().about);
    put(connect, connectAgent(format(), format() === formats[0]));
    open(mode);
  };
  const ids = formats.map(({ id }) => [id, id]);
  const picker = select(ids, preferences().format, (id) => {
    prefer({ format: id });
    follow();
  });
  follow();
  const choice = h("div.format", {}, field("Format", picker), about);
  return [h("section.card.stack", {}, h("h2", {}, "New battle"), h("div.tabs", {}, tabs), choice, body), connect];
}

function connectAgent(format, isDefault) {
  const seat = h("div.stack");
  const open = async () => {
    const battle = await post("api/battles", { format: format.id, p2: { agent: "heuristic" } });
    const watch = h("a", { href: route(["battle", battle.id]) }, "Watch this battle");
    put(
      seat,
      copyable(`arena-agent ${quoted(battle.p1_url)} --agent random --name MyBot`, "the command for this seat"),
      watch,
    );
  };
  const server = absolute(".").replace(/\/$/, "");
  const option = isDefault ? "" : ` --format ${format.id}`;
  const ladder = `arena-agent ${quoted(server)} --ladder${option} --agent random --name MyBot --games 10`;
  return [
    h("h2", {}, "Connect your agent"),
    h("p", {}, "On the ladder, against whoever is waiting:"),
    copyable(ladder, "the command for the ladder"),
    h("p.muted", {}, "For a bot of your own, give ", h("code", {}, "--agent my_bot.py:MyBot"), "."),
    actionForm("Get a seat against the heuristic bot", open),
    seat,
  ];
}
