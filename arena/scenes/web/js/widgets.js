// Small parts that several pages share.
import { h, put } from "./dom.js";

/** A player's name. The mark is a separate element that no text can imitate. */
export function playerName(name, verified) {
  const mark = h("span.verified", {
    role: "img",
    "aria-label": "verified",
    title: "Verified: its owner showed the secret",
  });
  return h("span.name", { title: verified ? name : `${name} (unverified)` }, verified && mark, h("bdi", {}, name));
}

export function versus(names, verified) {
  return [playerName(names.p1, verified.p1), h("span.vs", {}, "vs"), playerName(names.p2, verified.p2)];
}

export const typeChip = (type) => h("span.type", { "data-type": type }, type);

export const percent = (share) => `${Math.round(100 * share)}%`;

export function healthBar(health) {
  return setHealth(
    h("span.bar", { role: "meter", "aria-label": "HP", "aria-valuemin": 0, "aria-valuemax": 100 }),
    health,
  );
}

export function setHealth(bar, health) {
  bar.style.setProperty("--health", health);
  bar.dataset.level = health > 0.5 ? "high" : health > 0.2 ? "half" : "low";
  bar.setAttribute("aria-valuenow", Math.round(100 * health));
  return bar;
}

/** An empty, loading or failed state, with what to do next. */
export function notice(title, advice, ...actions) {
  return h(
    "div.notice",
    { role: "status" },
    h("strong", {}, title),
    advice && h("p", {}, advice),
    actions.length > 0 && h("div.row", {}, actions),
  );
}

export const loading = (what) => h("div.notice.loading", { role: "status" }, `Loading ${what}…`);

export const field = (label, control, hint) =>
  h("label.field", {}, h("span", {}, label), control, hint && h("small", {}, hint));

/** `choices` are [value, label] pairs. */
export function select(choices, chosen, onchange) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", { onchange: (event) => onchange?.(event.target.value) }, options);
}

/** Text to be pasted elsewhere. Without the clipboard, as on plain HTTP, the button selects it. */
export function copyable(text, label) {
  const code = h(
    "code",
    { "aria-label": label },
    text.split(" ").map((word, index) => [index > 0 && " ", h("span", {}, word)]),
  );
  const copy = async () => {
    getSelection().selectAllChildren(code);
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    put(button, copied ? "Copied" : "Selected");
  };
  const button = h("button", { type: "button", onclick: copy, "aria-label": `Copy ${label}` }, "Copy");
  return h("div.copyable", {}, code, button);
}
