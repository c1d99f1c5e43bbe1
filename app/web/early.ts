// Keeps what is pasted, dropped, picked or typed before the wasm has come. It is small, and runs before the first paint.
import { type Handed, handedIn } from "./handed";

const kept: Handed[] = [];
const untilTaken = new AbortController();
const NOTHING: Handed = { text: "", html: "", files: [], entries: [] };

function keep(handed: Handed): void {
  if (handed.files.length === 0 && (handed.text + handed.html).trim() === "") return;
  kept.push(handed);
  document.getElementById("received")?.replaceChildren("Got it. The review comes as soon as Planproof has loaded.");
}

function keepTransfer(event: Event, transfer: DataTransfer | null): void {
  event.preventDefault();
  if (transfer) keep(handedIn(transfer));
}

function keepPicked({ target }: Event): void {
  if (target instanceof HTMLInputElement && target.files) keep({ ...NOTHING, files: [...target.files] });
}

/** Called once, when the page takes over. */
function takeEarly(): Handed[] {
  untilTaken.abort();
  keep({ ...NOTHING, text: document.querySelector<HTMLTextAreaElement>("#arrival textarea")?.value ?? "" });
  document.getElementById("arrival")?.remove();
  return kept.splice(0);
}

const { signal } = untilTaken;
addEventListener("paste", (event) => keepTransfer(event, event.clipboardData), { signal });
addEventListener("dragover", (event) => event.preventDefault(), { signal });
addEventListener("drop", (event) => keepTransfer(event, event.dataTransfer), { signal });
addEventListener("change", keepPicked, { signal });
Object.assign(globalThis, { planproofEarly: { takeEarly } });
