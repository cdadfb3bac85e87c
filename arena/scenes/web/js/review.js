// A replay's saved scores: what they say of the step in view, and the moments worth going to.
import { h, put, svg } from "./dom.js";
import { playerName } from "./widgets.js";

const KINDS = {
  mistake: { label: "Mistake", title: "Mistakes" },
  prediction: {
    label: "Possible prediction",
    title: "Possible predictions",
    about: "Only a switch by the foe could help.",
  },
  luck: { label: "Luck", title: "Luckiest turns" },
};
const HIDDEN = "Mistakes, luck and the foe's choices rest on hidden facts: view everything for those.";
const FIRST_LISTED = 5;

const sign = (kind) => h(`span.sign.${kind}`, { "aria-hidden": "true" });

export class Review {
  #step = h("div.stack");

  /** `here` is the element about the step in view, and `moments` lists those to `seek(index)`. */
  constructor({ review, names, verified, steps }, view, seek) {
    Object.assign(this, { review, names, verified, steps, seek });
    this.remarks = Map.groupBy(review.remarks, (remark) => remark.at);
    this.weighings = Map.groupBy(review.weighings, (weighing) => weighing.at);
    this.stops = [...this.remarks.keys()].sort((first, second) => first - second);
    const hint = review.hint && h("p.muted.hint", {}, withCode(review.hint));
    const limits = view !== "all" && h("small", {}, HIDDEN);
    const lists = Object.keys(KINDS).map((kind) => this.#list(kind));
    const card = h("section.card.stack", { "aria-label": "Scores" }, this.#step, limits, hint);
    this.here = review.is_scored ? card : hint;
    this.moments = lists.some(Boolean) && h("section.card.stack", { "aria-label": "Marked moments" }, lists);
  }

  settle(index) {
    const remarks = (this.remarks.get(index) ?? []).map((remark) => {
      const { label, about } = KINDS[remark.kind];
      const words = h("span", {}, h("strong", {}, `${label}. `), this.#told(remark), about && ` ${about}`);
      return h("p.remark", {}, sign(remark.kind), words);
    });
    const tables = (this.weighings.get(index) ?? []).map((weighing) => this.#table(weighing));
    const none = !remarks.length && h("p.muted", {}, "Nothing is scored at this step.");
    put(this.#step, remarks, tables.length ? h("div.weighings", {}, tables) : none);
  }

  /** The next marked step after `index`, or with a `direction` of -1, the last before it. */
  nearest(index, direction) {
    return direction > 0 ? this.stops.find((at) => at > index) : this.stops.findLast((at) => at < index);
  }

  /** For a chart's plot: p1's marks along its top, and p2's along its foot. One path draws all of a kind. */
  marks() {
    const last = Math.max(1, this.steps.length - 1);
    const paths = Object.keys(KINDS).map((kind) => {
      const inset = kind === "luck" ? 12 : 0;
      const places = this.review.remarks
        .filter((remark) => remark.kind === kind)
        .map(({ at, side }) => `M${(100 * at) / last},${side === "p1" ? inset : 100 - inset} h0`);
      return places.length > 0 && svg("path", { class: `marks ${kind}`, d: places.join(" ") });
    });
    return paths.filter(Boolean);
  }

  #name(side) {
    return playerName(this.names[side], this.verified[side]);
  }

  #told({ turn, side, text }) {
    return [`Turn ${turn}, `, this.#name(side), `: ${text}`];
  }

  #table({ side, choices, played, scores }) {
    const { judges } = this.review;
    const cell = (row, choice, { is_chance: isChance }) => {
      if (!row.length) return h("td", {}, "–");
      const text = isChance ? `${(100 * row[choice]).toFixed(1)}%` : row[choice].toFixed(2);
      return h("td", {}, row[choice] === Math.max(...row) ? h("strong.best", { title: "Its best" }, text) : text);
    };
    const rows = choices.map((name, choice) =>
      h(
        choice === played ? "tr.played" : "tr",
        {},
        h("th", { scope: "row" }, name, choice === played && h("span.tag", {}, "played")),
        judges.map((judge, number) => cell(scores[number], choice, judge)),
      ),
    );
    const heads = judges.map(({ name, unit }) => h("th", { scope: "col" }, name, h("small", {}, unit)));
    const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Choice"), heads));
    const table = h("table", {}, h("caption", {}, this.#name(side)), head, h("tbody", {}, rows));
    return h("div.weighing", { "data-side": side }, table);
  }

  #list(kind) {
    const remarks = this.review.remarks.filter((remark) => remark.kind === kind);
    if (!remarks.length && !(kind === "mistake" && this.review.has_mistakes)) return null;
    const goTo = ({ at }) => {
      this.seek(at);
      this.here.scrollIntoView({ block: "nearest" });
    };
    const item = (remark) => h("li", {}, h("button", { onclick: () => goTo(remark) }, this.#told(remark)));
    const list = h("ol", {}, remarks.slice(0, FIRST_LISTED).map(item));
    const showRest = () => {
      rest.remove();
      list.append(...remarks.slice(FIRST_LISTED).map(item));
      list.children[FIRST_LISTED].firstChild.focus();
    };
    const rest = remarks.length > FIRST_LISTED && h("button.link", { onclick: showRest }, "Show all");
    const { title, about } = KINDS[kind];
    const heading = h("h2", {}, sign(kind), `${title} (${remarks.length})`);
    return h(`div.moments.${kind}`, {}, heading, about && h("small", {}, about), list, rest);
  }
}

function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}
