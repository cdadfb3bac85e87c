// The replay player. It needs no server: `load(view)` gives the battle as "all", "p1" or "p2" saw it.
import { lineChart } from "./chart.js";
import { h, onKey, put } from "./dom.js";
import { Log } from "./log.js";
import { Playhead } from "./playhead.js";
import { SEATS, Stage } from "./stage.js";
import { copyable, field, playerName, select, versus } from "./widgets.js";

const SPEEDS = [0.5, 1, 2, 4, 16];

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
  #cursor = h("div.cursor");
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
    this.#scrubber.max = this.head.last;
    const controls = h(
      "div.card.transport",
      {},
      this.#buttons(),
      this.#scrubber,
      this.#chart(),
      this.#settings(onView),
      this.#link,
    );
    this.element = h("div.battle", {}, h("div.column", {}, this.stage.element, controls), this.#log.element);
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
    const position = `Turn ${scene.turn} of ${this.show.steps.at(-1).scene.turn}`;
    this.stage.draw(scene);
    this.#scrubber.value = index;
    this.#scrubber.setAttribute("aria-valuetext", position);
    this.#cursor.style.setProperty("--at", index / Math.max(1, this.head.last));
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

  #chart() {
    const { names, verified, steps } = this.show;
    const series = SEATS.map((seat) => ({
      label: playerName(names[seat], verified[seat]),
      values: steps.map((step) => step.scene[seat].health),
    }));
    const { element, plot } = lineChart("Team HP", series, [
      [0, "0"],
      [0.5, "50%"],
      [1, "100%"],
    ]);
    plot.append(this.#cursor);
    plot.addEventListener("click", ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      this.head.seek(Math.round((this.head.last * (clientX - left)) / width));
    });
    return element;
  }

  #press({ key, target }) {
    const { index, last } = this.head;
    const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[key];
    if (place !== undefined) this.head.seek(place);
    else if (key === " " && !target.closest("button")) this.head.toggle();
    else return false;
    return true;
  }
}
