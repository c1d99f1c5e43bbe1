// The script of ask.html: the only part of the site that may connect elsewhere. It is given one call, and no plan.
import type { Call, Offer, Outcome, ProviderResponse } from "./messages";
import { rememberKey, rememberedKey } from "./remembered";

const PATIENCE_MINUTES = 10;
/** A shorter key is a stand-in, and may be any word. */
const SHORTEST_REAL_KEY = 8;

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const [key, remember] = [element<HTMLInputElement>("key"), element<HTMLInputElement>("remember")];
const [send, cancel] = [element<HTMLButtonElement>("send"), element<HTMLButtonElement>("cancel")];
const [destination, status] = [element("destination"), element("status")];

let page: MessagePort | undefined;
let offer: Offer = { call: null, choice: null };
/** The origin that the key in the field is for. */
let keyOrigin = "";
let sending: AbortController | undefined;

const originOf = (call: Call | null): string => (call && URL.canParse(call.url) ? new URL(call.url).origin : "");

function draw(): void {
  send.disabled = !originOf(offer.call) || sending !== undefined;
  cancel.hidden = sending === undefined;
  if (sending) return;
  destination.textContent = offer.call ? `to ${offer.call.url}` : "";
  const origin = originOf(offer.call);
  if (origin && origin !== keyOrigin) {
    keyOrigin = origin;
    key.value = rememberedKey(origin);
    remember.checked = key.value !== "";
  }
}

async function post(call: Call, secret: string, signal: AbortSignal): Promise<ProviderResponse> {
  const headers = new Headers(call.headers);
  if (secret) headers.set("authorization", `Bearer ${secret}`);
  // The plan and the key go to the address that is shown, and to no other.
  const options = { method: "POST", headers, body: call.body, signal, redirect: "error", credentials: "omit" } as const;
  const response = await fetch(call.url, options);
  const body = await response.text();
  // An error may repeat the key that it did not like.
  const masked = secret.length >= SHORTEST_REAL_KEY ? body.replaceAll(secret, "MASKEDxx") : body;
  return { status: response.status, headers: {}, body: masked };
}

function explain(error: unknown): string {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "AbortError") return "Cancelled.";
  if (name === "TimeoutError") return `No answer came within ${PATIENCE_MINUTES} minutes.`;
  // A browser does not say which.
  return `That address cannot be reached, or does not allow calls from this site. For Ollama, add ${location.origin} to OLLAMA_ORIGINS.`;
}

async function ask(): Promise<void> {
  const { call, choice } = offer;
  if (!call || send.disabled) return;
  const secret = key.value.trim();
  keepKeyIfAsked();
  const controller = (sending = new AbortController());
  const limit = setTimeout(() => controller.abort(new DOMException("", "TimeoutError")), PATIENCE_MINUTES * 60_000);
  status.textContent = "Waiting for the answer, which can take some minutes. Closing this dialog cancels.";
  draw();
  try {
    page?.postMessage({ response: await post(call, secret, controller.signal), choice } satisfies Outcome);
    status.textContent = "";
  } catch (error) {
    status.textContent = explain(error);
  }
  clearTimeout(limit);
  sending = undefined;
  draw();
}

function keepKeyIfAsked(): void {
  if (keyOrigin) rememberKey(keyOrigin, remember.checked ? key.value.trim() : "");
}

addEventListener("message", ({ origin, source, ports }) => {
  if (origin !== location.origin || source !== parent || !ports[0]) return;
  page = ports[0];
  page.onmessage = ({ data }: MessageEvent<Offer>): void => {
    offer = data;
    draw();
  };
});
send.addEventListener("click", () => void ask());
cancel.addEventListener("click", () => sending?.abort());
remember.addEventListener("change", keepKeyIfAsked);
