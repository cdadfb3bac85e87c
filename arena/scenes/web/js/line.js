// A WebSocket that mends itself until the battle ends or the server refuses it.

const PASSING_REFUSALS = ["unavailable", "too_slow", "internal"];
const LONGEST_WAIT_MILLISECONDS = 4000;

export class Line {
  #socket = null;
  #tries = 0;
  #timer = null;
  #done = false;

  /** `peer` has `url()`, `opened()`, `receive(frame)`, `lost(why)` and `refused(error)`. */
  constructor(peer, signal) {
    this.peer = peer;
    signal.addEventListener("abort", () => this.#finish());
    // A socket can take minutes to notice that the network has gone.
    addEventListener("offline", () => this.#retry(), { signal });
    this.#connect();
  }

  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  #connect() {
    this.#socket = new WebSocket(this.peer.url(), "arena.page");
    this.#socket.onopen = () => this.peer.opened();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#retry();
  }

  #receive(frame) {
    if (frame.fatal && PASSING_REFUSALS.includes(frame.code)) return this.#retry(frame.message);
    this.#tries = 0;
    if (frame.fatal || frame.type === "end") this.#finish();
    return frame.fatal ? this.peer.refused(frame) : this.peer.receive(frame);
  }

  #retry(why) {
    if (this.#done) return;
    this.#drop();
    this.peer.lost(why);
    const wait = Math.min(LONGEST_WAIT_MILLISECONDS, 250 * 2 ** this.#tries++);
    this.#timer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }

  #finish() {
    this.#done = true;
    this.#drop();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}
