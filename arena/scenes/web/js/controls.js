// The buttons of a request. 1 to 4 are the moves, Q to Y the switches, and 5 is the Tera toggle.
import { h, onKey, put } from "./dom.js";
import { emblem } from "./emblem.js";
import { healthBar, percent, typeChip } from "./widgets.js";

const MOVE_KEYS = "1234";
const TERA_KEY = "5";
const SWITCH_KEYS = "qwerty";

export class Controls {
  #byKey = new Map();
  #hadFocus = false;
  element = h("div.card.controls");

  constructor(onChoice, signal) {
    this.onChoice = onChoice;
    onKey(signal, ({ key, repeat }) => {
      const button = !repeat && this.#byKey.get(key.toLowerCase());
      if (button) button.click();
      return Boolean(button);
    });
  }

  wait(...content) {
    this.#hadFocus ||= this.element.contains(document.activeElement);
    this.#byKey.clear();
    put(this.element, h("div.waiting", { role: "status" }, content));
  }

  /** With `tera`, a move is used with Terastallization. Each request starts without. */
  ask(request, tera = false) {
    this.#byKey.clear();
    const isTera = (option) => request.tera_moves.includes(option);
    const button = (selector, option, key, attributes, ...content) => {
      const onclick = () => this.onChoice(request.id, option.choice, `${isTera(option) ? "Tera " : ""}${option.name}`);
      const element = h(
        selector,
        { ...attributes, disabled: !option.legal, "aria-keyshortcuts": key, onclick },
        content,
        h("kbd", { "aria-hidden": "true" }, key),
      );
      this.#byKey.set(key, element);
      return element;
    };
    const moves = (tera ? request.tera_moves : request.moves).map((move, index) =>
      button(
        "button.move-button",
        move,
        MOVE_KEYS[index],
        { "data-type": move.type },
        h("strong", {}, move.name),
        h("span.facts", {}, typeChip(move.type), move.effect && h("span.effect", {}, move.effect)),
        h("small", {}, move.detail),
        h("small.pp", {}, move.pp),
      ),
    );
    const switches = request.switches.map((mon, index) =>
      button(
        "button.switch-button",
        mon,
        SWITCH_KEYS[index],
        {},
        emblem(mon.name, mon.types),
        h("strong", {}, mon.name),
        healthBar(mon.health),
        h("small", {}, mon.note || percent(mon.health)),
      ),
    );
    put(
      this.element,
      h("div.asking", {}, h("h2", {}, request.heading), request.tera_moves.length > 0 && this.#toggle(request, tera)),
      moves.length > 0 && h("div.move-buttons", {}, moves),
      h("div.switch-buttons", {}, switches),
    );
    if (this.#hadFocus && document.activeElement === document.body)
      this.element.querySelector(":is(.move-button, .switch-button):enabled").focus({ preventScroll: true });
    this.#hadFocus = false;
  }

  #toggle(request, tera) {
    const onclick = () => {
      const hadFocus = this.element.contains(document.activeElement);
      this.ask(request, !tera);
      if (hadFocus) this.#byKey.get(TERA_KEY).focus({ preventScroll: true });
    };
    const element = h(
      "button.tera-toggle",
      { "aria-pressed": String(tera), "aria-keyshortcuts": TERA_KEY, "data-type": request.tera_type, onclick },
      "Terastallize",
      typeChip(request.tera_type),
      h("kbd", { "aria-hidden": "true" }, TERA_KEY),
    );
    this.#byKey.set(TERA_KEY, element);
    return element;
  }
}
