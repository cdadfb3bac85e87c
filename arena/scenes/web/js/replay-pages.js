// The replay of a stored battle, and of a file from disk.
import { absolute, get, post, route } from "./api.js";
import { h, put } from "./dom.js";
import { showReplay } from "./replay.js";

export function replayPage(page, battle) {
  const id = encodeURIComponent(battle);
  const downloads = [
    h("a.button", { href: `api/battles/${id}/replay`, download: true }, "Replay file"),
    h("a.button", { href: `web/battles/${id}/page`, download: true }, "Offline page"),
  ];
  const linkTo = (query) => absolute(route(["replay", battle], query));
  return showReplay(page, (view) => get(`web/battles/${id}/show`, { view }), linkTo, downloads);
}

export function openPage(page) {
  const problem = h("p.problem", { role: "alert" });
  const open = (file) => file && showReplay(page, (view) => post("web/show", file, { view }), null).catch((error) => put(problem, error.message));
  const ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  };
  const input = h("input", { type: "file", onchange: () => open(input.files[0]) });
  const zone = h("label.dropzone", { ondrop, ondragover: (event) => event.preventDefault() }, h("strong", {}, "Drop a replay file here, or choose one"), input);
  const about = h("p.muted", {}, h("code", {}, "arena export ID"), " writes such a file. This server reads it in order to show it, and does not keep it.");
  put(page.root, h("section.card.narrow.stack", {}, h("h1", {}, "Open a replay"), zone, problem, about));
}
