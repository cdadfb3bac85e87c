// The form's part that asks a person for a name and a team.
import { post } from "./api.js";
import { h, put } from "./dom.js";
import { emblem } from "./emblem.js";
import { prefer, preferences } from "./memory.js";
import { field, select } from "./widgets.js";

const PASTED = "(pasted)";
const TYPING_MILLISECONDS = 400;

export class Entrant {
  #name = h("input", { required: true, maxlength: 64, autocomplete: "nickname" });
  #secret = h("input", { type: "password", autocomplete: "off" });
  #paste = h("textarea", {
    rows: 10,
    spellcheck: "false",
    placeholder: "Lapras @ Leftovers\nAbility: Water Absorb\n- Surf\n…",
  });
  #problems = h("ul.problems", { "aria-live": "polite" });
  #preview = h("div");
  #typing = null;

  constructor(format) {
    this.format = format;
    const { name = "", teams: chosen = {} } = preferences();
    const { team = "", paste = "" } = chosen[format.id] ?? {};
    this.#name.value = name;
    this.element = h("div.stack", { onchange: () => this.#remember() });
    this.#paste.value = paste;
    this.#paste.addEventListener("input", () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(
        () => this.#check().catch((error) => put(this.#problems, h("li", {}, error.message))),
        TYPING_MILLISECONDS,
      );
    });
    const own = [...format.teams.map(({ name }) => [name, name]), [PASTED, "Paste my own…"]];
    this.team = select([["", "Dealt at random"], ...(format.generated ? [] : own)], team, () => this.#drawPreview());
    const handle = h(
      "details",
      {},
      h("summary", {}, "I own this name"),
      field("Secret", this.#secret, "From arena register. It is not kept."),
    );
    put(
      this.element,
      h("div.pair", {}, field("Your name", this.#name), field("Your team", this.team)),
      this.#preview,
      handle,
    );
    this.#drawPreview();
  }

  /** The `name`, `team` and `secret` to take a seat with, or `null` if the paste has problems. */
  async read() {
    const { name, team, paste } = this.#remember();
    if (team === PASTED && !(await this.#check())) return null;
    return { name, team: team === PASTED ? paste : team, secret: this.#secret.value.trim() };
  }

  #remember() {
    const [name, team, paste] = [this.#name.value.trim(), this.team.value, this.#paste.value];
    prefer({ name, teams: { ...preferences().teams, [this.format.id]: { team, paste } } });
    return { name, team, paste };
  }

  #drawPreview() {
    if (this.team.value === PASTED) return put(this.#preview, field("Showdown paste", this.#paste), this.#problems);
    const members = this.format.teams.find(({ name }) => name === this.team.value)?.members ?? [];
    return put(
      this.#preview,
      h(
        "ul.lineup",
        {},
        members.map(([species, types]) => h("li", {}, emblem(species, types), species)),
      ),
    );
  }

  async #check() {
    const team = this.#paste.value;
    const { problems } = await post("web/team-check", { format: this.format.id, team });
    const item = ({ line, message }) =>
      h(
        "li",
        {},
        line && h("button.link", { type: "button", onclick: () => this.#select(line) }, `Line ${line}`),
        ` ${message}`,
      );
    if (team === this.#paste.value)
      put(this.#problems, problems.length ? problems.map(item) : h("li.fine", {}, "This team is legal."));
    return problems.length === 0;
  }

  #select(number) {
    const lines = this.#paste.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    this.#paste.focus();
    this.#paste.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
    this.#paste.scrollTop = (this.#paste.scrollHeight * (number - 3)) / lines.length;
  }
}
