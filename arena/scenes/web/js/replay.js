// The replay player. It needs no server: `load(view)` gives the battle as "all", "p1" or "p2" saw it.
import { lineChart } from "./chart.js";
import { h, onKey, put } from "./dom.js";
import { Log } from "./log.js";
import { Playhead } from "./playhead.js";
import { Review } from "./review.js";
import { SEATS, Stage } from "./stage.js";
import { copyable, field, percent, playerName, select, versus } from "./widgets.js";

const SPEEDS = [0.5, 1, 2, 4, 16];
const SHARES = [
  [0, "0"],
  [0.5, "50%"],
  [1, "100%"],
];

/** `query` has the `view` and `turn` to open at, and `play`. `linkTo(query)` gives the address of such a place. */
export async function showReplay({ root, query, signal }, load, linkTo, actions = []) {
  let player = null;
  const open = async (view) => {
    const show = await load(view);
    if (signal.aborted) return;
    const before = player;
    const wasPlaying = before?.head.playing;
    before?.stop.abort();
    player = new Player(show, view, before?.head.speed ?? 1, linkTo, (next) => open(next).catch(player.report));
    document.title = `${show.names.p1} vs ${show.names.p2} · Battle Arena`;
    put(
      root,
      h("div.heading", {}, h("h1.versus", {}, versus(show.names, show.verified)), h("div.row", {}, actions)),
      show.notice && h("p.forked", { role: "note" }, show.notice),
      player.element,
    );
    if (before) {
      player.head.seek(before.head.index);
      player.viewPicker.focus({ preventScroll: true });
    } else {
      player.head.seekTurn(Number(query.get("turn")) || 0);
    }
    if (wasPlaying ?? query.has("play")) player.head.toggle();
  };
  signal.addEventListener("abort", () => player?.stop.abort());
  await open(SEATS.includes(query.get("view")) ? query.get("view") : "all");
}

class Player {
  stop = new AbortController();
  #log = new Log();
  #cursors = [];
  #chance = h("span.chance");
  #position = h("output.position");
  #link = h("div");
  #toggle = h("button.primary.toggle", { onclick: () => this.head.toggle() });
  #scrubber = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: (event) => this.head.seek(Number(event.target.value)),
  });

  constructor(show, view, speed, linkTo, onView) {
    Object.assign(this, { show, view, linkTo });
    this.head = new Playhead(show.steps, speed, this);
    this.stage = new Stage(view === "p2" ? "p2" : "p1");
    this.stage.name(show.names, show.verified);
    this.review = new Review(show, view, (index) => this.head.seek(index));
    this.#scrubber.max = this.head.last;
    const controls = h(
      "div.card.transport",
      {},
      this.#buttons(),
      this.#scrubber,
      this.#chanceChart(),
      this.#healthChart(),
      this.#settings(onView),
      this.#link,
    );
    const { here, moments } = this.review;
    this.element = h(
      "div.battle",
      {},
      h("div.column", {}, this.stage.element, controls, here),
      h("div.column.beside", {}, this.#log.element, moments),
    );
    this.stop.signal.addEventListener("abort", () => this.head.stop());
    onKey(this.stop.signal, (event) => this.#press(event));
  }

  report = (error) => this.stage.say(error.message);

  jump(index) {
    const lines = this.show.steps.slice(0, index + 1).flatMap((step) => step.lines);
    if (index === this.head.last) lines.push({ kind: "result", text: this.show.result });
    this.#log.set(lines);
    this.stage.recap(lines);
  }

  act(line, step) {
    this.#log.add(line);
    this.stage.act(line, step.scene);
  }

  settle(index) {
    const { scene } = this.show.steps[index];
    const position = scene.preview ? "Team preview" : `Turn ${scene.turn} of ${this.show.steps.at(-1).scene.turn}`;
    this.stage.draw(scene);
    this.#scrubber.value = index;
    const [curve] = this.show.review.curves;
    const chance = curve && percent(curve.chances[index]);
    const spoken = curve ? `${position}, ${chance} for ${this.show.names[curve.side]}` : position;
    this.#scrubber.setAttribute("aria-valuetext", spoken);
    for (const cursor of this.#cursors) cursor.style.setProperty("--at", index / Math.max(1, this.head.last));
    put(this.#chance, chance);
    this.review.settle(index);
    put(this.#position, position);
    put(this.#toggle, this.head.playing ? "Pause" : "Play");
    if (this.linkTo)
      put(this.#link, copyable(this.linkTo({ turn: scene.turn, view: this.view }), "the link to this turn"));
  }

  #buttons() {
    const step = (label, symbol, by) =>
      h("button", { "aria-label": label, title: label, onclick: () => this.head.seek(this.head.index + by) }, symbol);
    return h(
      "div.row",
      {},
      step("Back one step", "‹", -1),
      this.#toggle,
      step("Forward one step", "›", 1),
      this.#position,
    );
  }

  #settings(onView) {
    const { names } = this.show;
    const views = [["all", "Everything"], ...SEATS.map((seat) => [seat, `As ${names[seat]} saw it`])];
    const speeds = select(
      SPEEDS.map((speed) => [speed, `${speed}×`]),
      this.head.speed,
      (speed) => (this.head.speed = Number(speed)),
    );
    this.viewPicker = select(views, this.view, onView);
    return h("div.row.settings", {}, field("View", this.viewPicker), field("Speed", speeds));
  }

  #chanceChart() {
    const { names, verified, review } = this.show;
    const [curve] = review.curves;
    if (!curve) return null;
    const label = [playerName(names[curve.side], verified[curve.side]), this.#chance];
    const chart = this.#chart("Chance to win", [{ label, values: curve.chances }], this.review.marks());
    chart.classList.add("chances", curve.side);
    chart.querySelector("figcaption").append(h("span.muted", {}, curve.source));
    return chart;
  }

  #healthChart() {
    const { names, verified, steps, review } = this.show;
    const series = SEATS.map((seat) => ({
      label: playerName(names[seat], verified[seat]),
      values: steps.map((step) => step.scene[seat].health),
    }));
    return this.#chart("Team HP", series, review.curves.length ? [] : this.review.marks());
  }

  /** It follows the scrubber, and a click or a drag on it moves that. */
  #chart(title, series, marks) {
    const { element, plot } = lineChart(title, series, SHARES);
    const seek = ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      this.head.seek(Math.round((this.head.last * (clientX - left)) / width));
    };
    plot.firstChild.append(...marks);
    this.#cursors.push(plot.appendChild(h("div.cursor")));
    plot.addEventListener("click", seek);
    plot.addEventListener("pointerdown", ({ pointerId }) => plot.setPointerCapture(pointerId));
    plot.addEventListener("pointermove", (event) => plot.hasPointerCapture(event.pointerId) && seek(event));
    return element;
  }

  #press({ key, target }) {
    const { index, last } = this.head;
    const marked = { n: this.review.nearest(index, 1), p: this.review.nearest(index, -1) };
    const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[key] ?? marked[key.toLowerCase()];
    if (place !== undefined) this.head.seek(place);
    else if (key === " " && !target.closest("button")) this.head.toggle();
    else return false;
    return true;
  }
}
