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

export async function openPage(page) {
  const { replay_bytes: mostBytes } = await get("web/options");
  if (page.signal.aborted) return;
  const problem = h("p.problem", { role: "alert" });
  const another = h("button", { onclick: page.reload }, "Open another");
  const open = async (file) => {
    if (!file) return;
    try {
      if (file.size > mostBytes)
        throw new Error(`This file is over ${mostBytes / 2 ** 20} MiB, too large for a replay.`);
      const bytes = new Blob([await file.arrayBuffer()]); // The file may be gone by the time another view is asked for.
      await showReplay(page, (view) => post("web/show", bytes, { view }), null, [another]);
    } catch (error) {
      put(problem, error.message);
      input.value = ""; // Or choosing the same file again would do nothing.
    }
  };
  const ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  };
  const input = h("input", { type: "file", onchange: () => open(input.files[0]) });
  const zone = h(
    "label.dropzone",
    { ondrop, ondragover: (event) => event.preventDefault() },
    h("strong", {}, "Drop a replay file here, or choose one"),
    input,
  );
  const about = h(
    "p.muted",
    {},
    h("code", {}, "arena export ID"),
    " writes such a file. This server reads it in order to show it, and does not keep it.",
  );
  put(page.root, h("section.card.narrow.stack", {}, h("h1", {}, "Open a replay"), zone, problem, about));
}
