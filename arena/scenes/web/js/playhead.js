// Where a replay stands, and its playing on.
import { sleep } from "./dom.js";

const LINE_MILLISECONDS = 650;

export class Playhead {
  index = 0;
  #run = null;

  /** `view` is told to `jump(index)` to a step, `act(line, step)` out a line, and `settle(index)` after either. */
  constructor(steps, speed, view) {
    this.steps = steps;
    this.speed = speed;
    this.view = view;
  }

  get playing() {
    return this.#run !== null;
  }

  get last() {
    return this.steps.length - 1;
  }

  seek(index) {
    this.#run = null;
    this.index = Math.max(0, Math.min(this.last, index));
    this.view.jump(this.index);
    this.view.settle(this.index);
  }

  /** To the moment at which that turn's choices are made, or the end if there is no such turn. */
  seekTurn(turn) {
    const index = this.steps.findIndex((step) => step.scene.turn >= turn);
    this.seek(index < 0 ? this.last : index);
  }

  toggle() {
    if (this.playing) this.seek(this.index);
    else this.#play();
  }

  stop() {
    this.#run = null;
  }

  async #play() {
    if (this.index === this.last) this.seek(0);
    const run = (this.#run = {});
    this.view.settle(this.index);
    while (this.index < this.last) {
      const step = this.steps[this.index + 1];
      for (const line of step.lines) {
        this.view.act(line, step);
        await sleep(LINE_MILLISECONDS / this.speed);
        if (this.#run !== run) return;
      }
      this.view.settle(++this.index);
    }
    this.seek(this.last);
  }
}
