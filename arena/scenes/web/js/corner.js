// One side of the stage: its active Pokémon, its conditions and its bench.
import { h, put, wantsMotion } from "./dom.js";
import { emblem } from "./emblem.js";
import { healthBar, setHealth, typeChip } from "./widgets.js";

const GENDERS = { M: "♂", F: "♀" };
const MOTIONS = {
  move: (toward) => ({ translate: ["0 0", `${28 * toward}px ${-12 * toward}px`, "0 0"] }),
  damage: () => ({ translate: ["0 0", "-7px 0", "6px 0", "-4px 0", "0 0"], opacity: [1, 0.55, 1] }),
  heal: () => ({ scale: [1, 1.1, 1] }),
  tera: () => ({ scale: [1, 1.25, 1], rotate: ["0deg", "360deg"] }),
  form: () => ({ scale: [1, 0.6, 1] }),
  unmask: () => ({ opacity: [0, 1] }),
  switch: () => ({ scale: [0.2, 1.08, 1], opacity: [0, 1, 1] }),
};

const tags = (texts) => texts.map((text) => h("span.tag", {}, text));

const teraToCome = (card) => card.tera && !card.terastallized && `Tera type ${card.tera}`;

function stageTag([stat, stage]) {
  return h(stage > 0 ? "span.tag.up" : "span.tag.down", {}, `${stage > 0 ? "▲ +" : "▼ −"}${Math.abs(stage)} ${stat}`);
}

function badges({ form, tera, terastallized, disguise }) {
  return [
    terastallized && h("span.tag.tera", { "data-type": tera }, `◆ Tera ${tera}`),
    form && h("span.tag.form", {}, form),
    disguise && h("span.tag.disguise", {}, `Disguised as ${disguise}`),
  ];
}

function knownOf(card) {
  const moves = card.moves.map(([name, type]) => h("span.move", { "data-type": type, title: type }, name));
  const held = [card.ability ?? "Ability unknown", card.item ?? "Item unknown", teraToCome(card)];
  return [h("p", {}, held.filter(Boolean).join(" · ")), h("p.moves", {}, moves)];
}

export class Corner {
  #toward;
  #team = null;
  #card = null; // the one on the field, or null in team preview
  #inspected = null;
  #figure = h("div.figure");
  #title = h("div.title");
  #bar = healthBar(1);
  #hp = h("span.hp");
  #tags = h("div.tags");
  #held = h("small.held");
  #effects = h("div.tags.effects");
  #bench = h("div.bench");
  #lineup = h("ul.previewed");
  #details = h("div.details", { hidden: true });
  player = h("div.player");

  constructor(near) {
    this.#toward = near ? 1 : -1;
    const plate = h("div.plate", {}, this.#title, h("div.health", {}, this.#bar, this.#hp), this.#tags, this.#held);
    const roster = h("div.roster", {}, this.player, this.#bench, this.#details);
    this.element = h(
      near ? "section.corner.near" : "section.corner.far",
      {},
      roster,
      this.#lineup,
      plate,
      h("div.podium", {}, this.#figure, this.#effects),
    );
  }

  draw(team, preview = false) {
    this.#team = team;
    if (preview) this.#drawPreview(team.cards);
    else this.#drawActive(team.cards[team.active]);
    put(this.#effects, team.can_tera && h("span.tag.ready", {}, "◇ Tera unused"), tags(team.effects));
    this.#drawBench();
  }

  /** Acts out one line of the log. `team` is how the step ends. */
  act(line, team) {
    if (line.kind === "switch" || line.kind === "unmask") {
      const { species, health, hp, looks } = line;
      // A team may have a species twice, and then the one that ends the step on the field is the likelier.
      const card = [team.cards[team.active], ...team.cards].find((it) => it.species === species);
      const types = card?.types ?? looks.types;
      this.#drawActive({ ...card, ...looks, species, types, health, hp, stages: [], effects: [] });
    } else if (line.looks && this.#card) {
      this.#drawActive({ ...this.#card, ...line.looks });
    } else if (line.hp) {
      this.#card = { ...this.#card, health: line.health, hp: line.hp };
      this.#drawHealth(line);
    } else if (line.kind === "faint") {
      this.#figure.classList.add("fainted");
    }
    if (wantsMotion() && line.kind in MOTIONS) this.#figure.animate(MOTIONS[line.kind](this.#toward), 360);
  }

  #drawPreview(cards) {
    this.#card = null;
    this.element.classList.add("previewing");
    const member = ({ species, types, level }) =>
      h("li", {}, emblem(species, types), h("strong", {}, species), h("small", {}, `L${level}`), types.map(typeChip));
    put(this.#lineup, cards.map(member));
  }

  #drawActive(card) {
    this.element.classList.remove("previewing");
    if (card.species !== this.#card?.species) {
      // A new bar, so that it does not slide from the last Pokémon's HP.
      this.#bar.replaceWith((this.#bar = healthBar(card.health)));
    }
    this.#card = card;
    put(this.#figure, emblem(card.form || card.species, card.types)).classList.toggle("fainted", card.health === 0);
    this.#figure.classList.toggle("tera", Boolean(card.terastallized));
    this.#figure.dataset.type = card.tera ?? "";
    const about = `${card.nickname ? `${card.species} · ` : ""}L${card.level} ${GENDERS[card.gender] ?? ""}`;
    put(this.#title, h("bdi.species", {}, card.nickname ?? card.species), h("small", {}, about));
    const status = card.status && h("span.tag.status", {}, card.status);
    const stages = (card.stages ?? []).map(stageTag);
    put(this.#tags, card.types.map(typeChip), badges(card), status, stages, tags(card.effects ?? []));
    put(this.#held, [card.ability, card.item, teraToCome(card)].filter(Boolean).join(" · "));
    this.#drawHealth(card);
  }

  #drawHealth({ health, hp }) {
    setHealth(this.#bar, health);
    put(this.#hp, hp);
  }

  #drawBench() {
    const { cards, active, unseen } = this.#team;
    const token = (card, index) => {
      const label = [card.species, card.health ? card.hp : "fainted", card.status].filter(Boolean).join(", ");
      const attributes = {
        title: label,
        "aria-label": label,
        "aria-current": index === active && this.#card !== null,
        "aria-expanded": String(index === this.#inspected),
      };
      const mark = (card.health === 0 || card.status) && h("span.mark", {}, card.health ? "!" : "✕");
      const onclick = () => this.#inspect(index);
      return h(
        card.health ? "button.token" : "button.token.fainted",
        { ...attributes, onclick },
        emblem(card.species, card.types),
        mark,
        healthBar(card.health),
      );
    };
    const unknown = () =>
      h("span.token.unseen", { role: "img", "aria-label": "not seen yet", title: "Not seen yet" }, "?");
    const focused = [...this.#bench.children].indexOf(document.activeElement);
    put(this.#bench, cards.map(token), Array.from({ length: unseen }, unknown));
    this.#bench.children[focused]?.focus({ preventScroll: true });
    const card = cards[this.#inspected];
    this.#details.hidden = !card;
    if (card)
      put(
        this.#details,
        h("p", {}, h("strong", {}, card.species), ` ${card.hp} ${card.status ?? ""} `, card.types.map(typeChip)),
        badges(card).some(Boolean) && h("p.tags", {}, badges(card)),
        knownOf(card),
      );
  }

  #inspect(index) {
    this.#inspected = index === this.#inspected ? null : index;
    this.#drawBench();
  }
}
