// Acts a live battle's steps out one after another, and catches up when it falls behind.
import { sleep, wantsMotion } from "./dom.js";
import { Log } from "./log.js";

const LINE_MILLISECONDS = 420;
const MOST_WAITING = 4;

export class Theatre {
  #queue = [];
  #busy = false;
  log = new Log();
  pressedForTime = false;

  constructor(stage, signal) {
    this.stage = stage;
    this.signal = signal;
  }

  /** Draws the story so far at once. */
  reset({ scene, lines }) {
    this.after(() => {
      this.log.set(lines);
      this.stage.recap(lines);
      this.stage.element.hidden = !scene;
      if (scene) this.stage.draw(scene);
    });
  }

  play({ scene, lines }, atOnce) {
    this.after(async () => {
      const first = this.stage.element.hidden;
      this.stage.element.hidden = false;
      if (first) this.stage.draw(scene);
      for (const line of lines) {
        this.log.add(line);
        this.stage.act(line, scene);
        const hurried = atOnce || first || this.pressedForTime || document.hidden || this.#queue.length > MOST_WAITING;
        if (!hurried && wantsMotion() && line.kind !== "turn") await sleep(LINE_MILLISECONDS);
      }
      this.stage.draw(scene);
    });
  }

  /** Runs `action` once all that came before it has been shown. */
  async after(action) {
    this.#queue.push(action);
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#queue.length && !this.signal.aborted) await this.#queue.shift()();
    } finally {
      this.#busy = false;
    }
  }
}
