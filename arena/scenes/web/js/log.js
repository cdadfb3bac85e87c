// The battle in plain English.
import { h } from "./dom.js";

// Enough for a dozen turns at the least. Drawing a whole long battle would make scrubbing lag.
const RECENT_LINES = 160;
const STRONG_KINDS = ["move", "switch", "tera", "unmask", "faint", "result"];

function entry(line) {
  if (line.kind === "turn") return h("li.turn", {}, line.text);
  return h(STRONG_KINDS.includes(line.kind) ? "li.strong" : "li", { "data-side": line.side }, line.text);
}

export class Log {
  #lines = [];
  #list = h("ol");
  #earlier = h("button.link", { hidden: true, onclick: () => this.#drawFrom(0) }, "Show earlier turns");
  #content = h("div", {}, this.#earlier, this.#list);
  #scroller = h("div.scroller", { tabindex: 0, role: "log", "aria-label": "Battle log" }, this.#content);
  element = h("aside.log.card", {}, h("h2", {}, "Log"), this.#scroller);

  set(lines) {
    this.#lines = [...lines];
    this.#drawFrom(Math.max(0, lines.length - RECENT_LINES));
    this.#scroller.scrollTop = 0;
  }

  add(line) {
    this.#lines.push(line);
    this.#list.append(entry(line));
  }

  #drawFrom(first) {
    this.#earlier.hidden = first === 0;
    this.#list.replaceChildren(...this.#lines.slice(first).map(entry));
  }
}
