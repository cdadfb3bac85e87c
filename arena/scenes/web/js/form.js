// A form whose button waits for its action, and which shows why that failed.
import { h, put } from "./dom.js";

export function actionForm(label, action, ...fields) {
  const problem = h("p.problem", { role: "alert" });
  const button = h("button.primary", {}, label);
  const onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    put(problem);
    await action().catch((error) => put(problem, error.message));
    button.disabled = false;
  };
  return h("form.stack", { onsubmit }, fields, problem, button);
}
