// A live battle, from a seat or from the stands. Its address is the same for both, and holds no token.
import { absolute, route, seatOf, socketUrl } from "./api.js";
import { Clocks, URGENT_SECONDS } from "./clocks.js";
import { Controls } from "./controls.js";
import { h, put } from "./dom.js";
import { seatRefused, sit } from "./join.js";
import { Line } from "./line.js";
import { rememberSeat, seatInTab, seatsInBrowser, setSeatInTab } from "./memory.js";
import { Stage } from "./stage.js";
import { Theatre } from "./theatre.js";
import { copyable, loading, notice, versus } from "./widgets.js";

const OUT_OF_TIME = "Your time ran out, so the clock chose for you.";

export function livePage(page, battle) {
  put(page.root, loading("the battle"));
  return new LiveBattle(page, battle);
}

class LiveBattle {
  #title = h("h1.versus");
  #actions = h("div.row");
  #banner = h("div.banner", { role: "alert", hidden: true });
  #wasLive = false; // Only a battle that has not ended sends clocks.
  #catchingUp = false;
  #request = null;
  #names = null;

  constructor(page, battle) {
    const { signal } = page;
    Object.assign(this, { page, battle, seat: seatInTab(battle) });
    this.stage = new Stage(this.seat?.slot);
    this.theatre = new Theatre(this.stage, signal);
    this.clocks = new Clocks(this.stage.clocks, signal);
    this.controls = new Controls((id, choice, name) => this.#choose(id, choice, name), signal);
    this.line = new Line(this, signal);
  }

  url() {
    const path = `api/battles/${encodeURIComponent(this.battle)}`;
    if (!this.seat) return socketUrl(`${path}/watch`);
    const { slot, token, name = "", team, secret } = this.seat;
    return socketUrl(`${path}/play`, {
      slot,
      token,
      name,
      ...(team && { team: "own" }),
      ...(secret && { auth: "frame" }),
    });
  }

  opened() {
    if (this.seat?.secret) this.line.send({ type: "identify", secret: this.seat.secret });
  }

  lost(why) {
    this.#warn(`Connection lost. Reconnecting… ${why ?? ""}`);
    put(this.#actions);
    this.#request = null;
    this.clocks.set(null);
    if (this.seat) this.controls.wait("Your seat is kept while the page reconnects.");
  }

  refused(error) {
    if (this.seat) return seatRefused(this.page, this.battle, this.seat, error);
    const lobby = h("a.button", { href: "#/" }, "Go to the lobby");
    return put(this.page.root, notice("This battle cannot be shown", error.message, lobby));
  }

  receive(frame) {
    if (frame.names) {
      this.#names = frame.names;
      put(this.#title, versus(frame.names, frame.verified));
      this.stage.name(frame.names, frame.verified);
      document.title = `${frame.names.p1} vs ${frame.names.p2} · Battle Arena`;
    }
    switch (frame.type) {
      case "joined":
        this.#takeSeat(frame);
        return this.#open(frame);
      case "watching":
        return this.#open(frame);
      case "update":
        return this.#update(frame);
      case "clocks":
        this.#wasLive = true;
        return this.clocks.set(frame);
      case "request":
        return this.#ask(frame);
      case "error":
        return this.#warn(frame.message);
      case "end":
        return this.theatre.after(() => this.#end(frame));
    }
  }

  #warn(text) {
    put(this.#banner, text).hidden = false;
    if (!this.#banner.isConnected) this.page.root.prepend(this.#banner);
  }

  #takeSeat({ resume_url: resumeUrl, needs_team: needsTeam }) {
    this.seat = { ...this.seat, ...seatOf(resumeUrl), secret: undefined };
    setSeatInTab(this.battle, this.seat);
    rememberSeat(this.battle, this.seat);
    if (needsTeam) this.line.send({ type: "team", team: this.seat.team });
  }

  #open(frame) {
    this.#banner.hidden = true;
    this.#catchingUp = Boolean(this.seat && frame.scene);
    this.stage.element.hidden = !frame.scene;
    this.controls.wait(frame.scene ? this.#idle() : this.#beforeStart());
    put(this.#actions, this.seat ? this.#resignButton() : this.#returnButtons());
    this.controls.element.classList.toggle("spectating", !this.seat);
    const column = h("div.column", {}, this.stage.element, this.controls.element, this.#spectatorLink());
    put(
      this.page.root,
      this.#banner,
      h("div.heading", {}, this.#title, this.#actions),
      h("div.battle", {}, column, this.theatre.log.element),
    );
    this.theatre.reset(frame); // Only now, as the log cannot scroll to its end until it is in the page.
  }

  #resignButton() {
    const onclick = () => confirm("Resign this battle?") && this.line.send({ type: "resign" });
    return h("button", { onclick }, "Resign");
  }

  #returnButtons() {
    const seats = seatsInBrowser(this.battle);
    const label = ({ slot }) => (seats.length > 1 ? `Return as ${this.#names[slot]}` : "Return to your seat");
    return seats.map((seat) => h("button.primary", { onclick: () => sit(this.page, this.battle, seat) }, label(seat)));
  }

  #idle() {
    return this.seat ? "Waiting for your opponent…" : "You are watching. You see only what both players know.";
  }

  #beforeStart() {
    const { friend } = this.seat ?? {};
    if (!friend)
      return [
        h("strong", {}, "Waiting for the players"),
        h("p", {}, "The battle starts here as soon as both seats are taken."),
      ];
    const invitation = copyable(absolute(route(["join", this.battle], friend)), "your friend's invitation");
    return [
      h("strong", {}, "Send this link to your friend"),
      h("p", {}, "It gives the other seat to whoever opens it."),
      invitation,
    ];
  }

  #spectatorLink() {
    return h(
      "details.share",
      {},
      h("summary", {}, "Link for spectators"),
      copyable(absolute(route(["battle", this.battle])), "the link for spectators"),
    );
  }

  #update(frame) {
    if (this.#request) this.#warn(OUT_OF_TIME);
    this.#request = null;
    this.controls.wait(this.seat ? "The turn plays out…" : this.#idle());
    this.theatre.play(frame, this.#catchingUp);
    this.theatre.after(() => this.#request || this.controls.wait(this.#idle()));
    this.#catchingUp = false;
  }

  #ask(request) {
    this.#request = request;
    this.theatre.pressedForTime = request.clock.left < URGENT_SECONDS; // The clock runs while a turn is acted out.
    this.theatre.after(() => this.#request === request && this.controls.ask(request));
  }

  #choose(id, choice, name) {
    this.#request = null;
    this.#banner.hidden = true;
    this.line.send({ type: "choice", id, choice });
    this.controls.wait(`You chose ${name}. ${this.#idle()}`);
  }

  #end({ result, turn, reason }) {
    const hasReplay = turn > 1 || reason === "rules";
    if (!this.seat && !this.#wasLive && hasReplay) return location.replace(route(["replay", this.battle], { play: 1 }));
    this.#banner.hidden = true;
    this.clocks.set(null);
    this.theatre.log.add({ kind: "result", text: result });
    this.stage.say(result);
    put(this.#actions);
    const replay = hasReplay && h("a.button.primary", { href: route(["replay", this.battle]) }, "Watch the replay");
    return this.controls.wait(
      h("span.result", {}, result),
      h("div.row", {}, replay, h("a.button", { href: "#/" }, "Back to the lobby")),
    );
  }
}
