// A live battle, from a seat or from the stands. Its address is the same for both, and holds no token.
import { absolute, route, seatOf, socketUrl } from "./api.js";
import { Clocks } from "./clocks.js";
import { Controls } from "./controls.js";
import { h, put } from "./dom.js";
import { Line } from "./line.js";
import { keepSeat, leaveSeat, seatInBrowser, seatInTab } from "./memory.js";
import { Stage } from "./stage.js";
import { Theatre } from "./theatre.js";
import { copyable, loading, notice, versus } from "./widgets.js";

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
    return socketUrl(`${path}/play`, { slot, token, name, ...(team && { team: "own" }), ...(secret && { auth: "frame" }) });
  }

  opened() {
    if (this.seat?.secret) this.line.send({ type: "identify", secret: this.seat.secret });
  }

  lost(why) {
    put(this.#banner, `Connection lost. Reconnecting… ${why ?? ""}`).hidden = false;
    if (!this.#banner.isConnected) this.page.root.prepend(this.#banner);
    this.#request = null;
    this.clocks.set(null);
    if (this.seat) this.controls.wait("Your seat is kept while the page reconnects.");
  }

  refused({ code, message }) {
    const { seat } = this;
    leaveSeat(this.battle);
    const mendable = ["name_taken", "bad_secret", "team_fixed"].includes(code);
    const again = mendable && h("a.button.primary", { href: route(["join", this.battle], { slot: seat.slot, token: seat.token }) }, "Try again");
    const watch = seat && code !== "not_found" && h("button", { onclick: this.page.reload }, "Watch instead");
    const title = seat ? "You are not in this seat" : "This battle cannot be shown";
    put(this.page.root, notice(title, message, again, watch, h("a.button", { href: "#/" }, "Go to the lobby")));
  }

  receive(frame) {
    if (frame.names) {
      put(this.#title, versus(frame.names, frame.verified));
      this.stage.name(frame.names, frame.verified);
      document.title = `${frame.names.p1} vs ${frame.names.p2} · Battle Arena`;
    }
    switch (frame.type) {
      case "joined": this.#takeSeat(frame); return this.#open(frame);
      case "watching": return this.#open(frame);
      case "update": return this.#update(frame);
      case "clocks": this.#wasLive = true; return this.clocks.set(frame);
      case "request": return this.#ask(frame);
      case "error": return this.stage.say(frame.message);
      case "end": return this.theatre.after(() => this.#end(frame));
    }
  }

  #takeSeat({ resume_url: resumeUrl, needs_team: needsTeam }) {
    this.seat = { ...this.seat, ...seatOf(resumeUrl), secret: undefined };
    keepSeat(this.battle, this.seat);
    if (needsTeam) this.line.send({ type: "team", team: this.seat.team });
  }

  #open(frame) {
    this.#banner.hidden = true;
    this.#catchingUp = Boolean(this.seat && frame.scene);
    this.theatre.reset(frame);
    this.stage.element.hidden = !frame.scene;
    this.controls.wait(frame.scene ? this.#idle() : this.#beforeStart());
    const returnToSeat = () => {
      keepSeat(this.battle, seatInBrowser(this.battle));
      this.page.reload();
    };
    const resign = () => confirm("Resign this battle?") && this.line.send({ type: "resign" });
    const action = this.seat ? h("button", { onclick: resign }, "Resign") : seatInBrowser(this.battle) && h("button.primary", { onclick: returnToSeat }, "Return to your seat");
    put(this.#actions, action);
    const column = h("div.column", {}, this.stage.element, this.controls.element, this.#spectatorLink());
    put(this.page.root, this.#banner, h("div.heading", {}, this.#title, this.#actions), h("div.battle", {}, column, this.theatre.log.element));
  }

  #idle() {
    return this.seat ? "Waiting for your opponent…" : "You are watching. You see only what both players know.";
  }

  #beforeStart() {
    const { friend } = this.seat ?? {};
    if (!friend) return [h("strong", {}, "Waiting for the players"), h("p", {}, "The battle starts here as soon as both seats are taken.")];
    const invitation = copyable(absolute(route(["join", this.battle], friend)), "your friend's invitation");
    return [h("strong", {}, "Send this link to your friend"), h("p", {}, "It gives the other seat to whoever opens it."), invitation];
  }

  #spectatorLink() {
    return h("details.share", {}, h("summary", {}, "Link for spectators"), copyable(absolute(route(["battle", this.battle])), "the link for spectators"));
  }

  #update(frame) {
    this.#request = null;
    this.controls.wait(this.seat ? "The turn plays out…" : this.#idle());
    this.theatre.play(frame, this.#catchingUp);
    this.theatre.after(() => this.#request || this.controls.wait(this.#idle()));
    this.#catchingUp = false;
  }

  #ask(request) {
    this.#request = request;
    this.theatre.after(() => this.#request === request && this.controls.ask(request));
  }

  #choose(id, choice, name) {
    this.#request = null;
    this.line.send({ type: "choice", id, choice });
    this.controls.wait(`You chose ${name}. ${this.#idle()}`);
  }

  #end({ result, turn, reason }) {
    const hasReplay = turn > 1 || reason === "rules";
    if (!this.seat && !this.#wasLive && hasReplay) return location.replace(route(["replay", this.battle], { play: 1 }));
    this.clocks.set(null);
    this.theatre.log.add({ kind: "result", text: result });
    this.stage.say(result);
    put(this.#actions);
    const replay = hasReplay && h("a.button.primary", { href: route(["replay", this.battle]) }, "Watch the replay");
    return this.controls.wait(h("bdi.result", {}, result), h("div.row", {}, replay, h("a.button", { href: "#/" }, "Back to the lobby")));
  }
}
