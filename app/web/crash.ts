// What is left of the page if its own wasm traps. It cannot lean on Rust, whose state may be half changed.
import { download } from "./files";

/** As in `app/src/browser.rs`. */
const OPEN_PLAN = "planproof.open";

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

/** For a stored plan that would stop the page again. It stays under Plans. */
function restartEmpty(): void {
  try {
    sessionStorage.setItem(OPEN_PLAN, '"none"');
  } finally {
    location.reload();
  }
}

function rescue(text: string): void {
  const actions = element("div", { className: "actions" });
  actions.append(
    element("button", { textContent: "Save the text", onclick: () => download("plan.txt", "text/plain", new TextEncoder().encode(text)) }),
    element("button", { textContent: "Restart", onclick: () => location.reload() }),
    element("button", { textContent: "Restart with no plan open", onclick: restartEmpty }),
  );
  const dialog = element("dialog", { className: "crash", role: "alertdialog", ariaLabel: "Planproof stopped", oncancel: (event) => event.preventDefault() });
  dialog.append(
    element("h2", { textContent: "Planproof stopped" }),
    element("p", { textContent: "It ran out of memory or met a fault of its own. This is the text that was in the editor. A restart opens the plan as it was last stored." }),
    element("textarea", { value: text, readOnly: true, rows: 12, ariaLabel: "Your text" }),
    actions,
  );
  document.body.appendChild(dialog).showModal();
}

export function rescueOnTrap(editorText: () => string): void {
  const look = (error: unknown): void => {
    if (error instanceof WebAssembly.RuntimeError && !document.querySelector(".crash")) rescue(editorText());
  };
  addEventListener("error", (event) => look(event.error));
  addEventListener("unhandledrejection", (event) => look(event.reason));
}
