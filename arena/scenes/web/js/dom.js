// Builds elements. Children are nodes or text and never markup, so a name cannot become HTML.

const FIELDS = "input:not([type=range]), textarea, select";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replaces the element's children. Lists are flattened, and `false`, `null` and "" are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** `h("a.button.primary", { href }, "Go")`. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Calls `handle` with each key that is not meant for a text field or a browser shortcut; true means it was used. */
export function onKey(signal, handle) {
  const listen = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest(FIELDS)) return;
    if (handle(event)) event.preventDefault();
  };
  addEventListener("keydown", listen, { signal });
}
