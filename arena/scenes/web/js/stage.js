// The battlefield, drawn from the scenes that the server makes.
import { h, put } from "./dom.js";
import { Corner } from "./corner.js";
import { playerName } from "./widgets.js";

export const SEATS = ["p1", "p2"];

export class Stage {
  #field = h("div.tags.field");
  #caption = h("p.caption", { "aria-hidden": "true" });
  #corners;
  clocks = { p1: h("span.clock"), p2: h("span.clock") };

  /** `near` is the seat that is drawn at the bottom. */
  constructor(near = "p1") {
    const far = near === "p1" ? "p2" : "p1";
    this.#corners = { [near]: new Corner(true), [far]: new Corner(false) };
    this.element = h(
      "div.stage",
      {},
      this.#corners[far].element,
      this.#field,
      this.#corners[near].element,
      this.#caption,
    );
  }

  name(names, verified) {
    for (const seat of SEATS)
      put(this.#corners[seat].player, playerName(names[seat], verified[seat]), this.clocks[seat]);
  }

  draw(scene) {
    this.element.dataset.weather = scene.weather;
    put(
      this.#field,
      h("span.turn", {}, scene.preview ? "Team preview" : `Turn ${scene.turn}`),
      scene.effects.map((text) => h("span.tag", {}, text)),
    );
    for (const seat of SEATS) this.#corners[seat].draw(scene[seat], scene.preview);
  }

  act(line, scene) {
    if (line.kind !== "turn") this.say(line.text);
    if (line.side) this.#corners[line.side].act(line, scene[line.side]);
  }

  recap(lines) {
    this.say(lines.findLast((line) => line.kind !== "turn")?.text);
  }

  say(text) {
    put(this.#caption, text);
  }
}
