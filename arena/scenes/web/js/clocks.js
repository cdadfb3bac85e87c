// Counts both clocks down between the server's readings.
import { put } from "./dom.js";
import { SEATS } from "./stage.js";

export const URGENT_SECONDS = 30;

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export class Clocks {
  #reading = null;
  #readAt = 0;

  constructor(faces, signal) {
    this.faces = faces;
    const timer = setInterval(() => this.#draw(), 500);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** `null` stops them. */
  set(reading) {
    this.#reading = reading;
    this.#readAt = performance.now();
    this.#draw();
  }

  #draw() {
    for (const seat of SEATS) {
      const clock = this.#reading?.[seat];
      const running = clock?.left != null;
      const left = running ? Math.max(0, clock.left - (performance.now() - this.#readAt) / 1000) : null;
      const own = running && left - clock.reserve;
      const time = own > 0 ? `${minutes(own)} + ${minutes(clock.reserve)}` : running && minutes(left);
      put(this.faces[seat], clock && (running ? `choosing ${time}` : `${minutes(clock.reserve)} in reserve`));
      this.faces[seat].classList.toggle("running", running);
      this.faces[seat].classList.toggle("urgent", running && left < URGENT_SECONDS);
    }
  }
}
