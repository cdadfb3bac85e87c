// The start of an exported replay. Each view of the battle lies gzipped in the page.
import { showReplay } from "./replay.js";

function load(view) {
  const packed = Uint8Array.from(atob(document.getElementById(view).textContent), (char) => char.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

addEventListener("hashchange", () => location.reload());
const query = new URLSearchParams(location.hash.slice(1));
showReplay({ root: document.querySelector("main"), query, signal: new AbortController().signal }, load, null);
