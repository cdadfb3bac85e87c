// The buttons of a request. 1 to 4 are the moves, and Q to Y the switches.
import { h, onKey, put } from "./dom.js";
import { emblem } from "./emblem.js";
import { healthBar, percent, typeChip } from "./widgets.js";

const MOVE_KEYS = "1234";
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

  ask(request) {
    this.#byKey.clear();
    const button = (selector, option, key, attributes, ...content) => {
      const onclick = () => this.onChoice(request.id, option.choice, option.name);
      const element = h(
        selector,
        { ...attributes, disabled: !option.legal, "aria-keyshortcuts": key, onclick },
        content,
        h("kbd", { "aria-hidden": "true" }, key),
      );
      this.#byKey.set(key, element);
      return element;
    };
    const moves = request.moves.map((move, index) =>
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
      h("h2", {}, moves.length ? "Your move" : "Choose who comes in"),
      moves.length > 0 && h("div.move-buttons", {}, moves),
      h("div.switch-buttons", {}, switches),
    );
    if (this.#hadFocus && document.activeElement === document.body)
      this.element.querySelector("button:enabled").focus({ preventScroll: true });
    this.#hadFocus = false;
  }
}
