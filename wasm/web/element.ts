// <plan-review>: a live review inside any page.
import { embedStyle, embedded, htmlReport } from "planproof-bindings";

import { call, ready } from "./core.js";
import { isOnDarkPage, onThemeChange } from "./host-theme.js";
import { gather } from "./sources.js";
import type { Content, Options, Review, Theme } from "./types.js";

const THEMES: Record<string, Theme | undefined> = {
  light: "default",
  dark: "developer",
  default: "default",
  developer: "developer",
  document: "document",
  minimal: "minimal",
};
const NO_WASM = "This page does not allow WebAssembly. `planproof review --format fragment` writes a review that needs none.";

/** One sheet for all elements. Being constructed, it needs no 'unsafe-inline' in the host's policy. */
let sheet: CSSStyleSheet | undefined;

class PlanReview extends HTMLElement {
  static readonly observedAttributes = ["src", "settings", "specs", "opinions", "format", "tasks-from", "name", "view", "theme"];

  /** The latest result; null until there is one, and after an error. */
  review: Review | null = null;
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #frame = this.#root.appendChild(document.createElement("div"));
  readonly #children = new MutationObserver(() => void this.#load());
  #connection: AbortController | undefined;
  #loading: AbortController | undefined;

  connectedCallback(): void {
    const { signal } = (this.#connection = new AbortController());
    onThemeChange(() => this.#applyTheme(), signal);
    this.#frame.addEventListener("click", (event) => this.#followLink(event), { signal });
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
    void this.#load();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#connection = undefined;
    this.#loading?.abort();
    this.#children.disconnect();
  }

  attributeChangedCallback(name: string): void {
    if (name === "theme") this.#applyTheme();
    else if (this.#connection) void this.#load();
  }

  #chosenTheme(): Theme | undefined {
    const name = this.getAttribute("theme")?.toLowerCase() ?? "";
    return Object.hasOwn(THEMES, name) ? THEMES[name] : undefined;
  }

  #applyTheme(): void {
    this.#frame.className = `embed theme-${this.#chosenTheme() ?? (isOnDarkPage(this) ? "developer" : "default")}`;
  }

  async #load(): Promise<void> {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    if (!this.review) this.#say("status", "Reviewing the plan…");
    try {
      // While the page is being parsed, an inline plan may not be whole yet.
      await (document.readyState === "loading" && !this.hasAttribute("src") ? parsed() : undefined);
      signal.throwIfAborted();
      const [[plan, options]] = await Promise.all([gather(this, signal), this.#adoptStyle()]);
      const view = this.getAttribute("view") || undefined;
      const [review, html, reportName] = await call((bytes, rest) => embedded(bytes, { ...rest, view }), plan, options);
      signal.throwIfAborted();
      this.#draw(html);
      if (view !== "badge") this.#frame.append(this.#downloadButton(plan, options, reportName));
      this.review = review;
      this.#fire("plan-review", review);
    } catch (error) {
      await this.#adoptStyle().catch(() => undefined);
      if (!signal.aborted) this.#fail(error);
    }
  }

  async #adoptStyle(): Promise<void> {
    await ready().catch((cause: unknown) => Promise.reject(new Error(NO_WASM, { cause })));
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(embedStyle());
    this.#root.adoptedStyleSheets = [sheet];
    this.#applyTheme();
  }

  #draw(html: string): void {
    // A host's policy may forbid style attributes, and allows the same through the CSSOM. Plan text has its quotes
    // escaped, so only the renderer's own attributes match.
    this.#frame.innerHTML = html.replaceAll(' style="--', ' data-style="--');
    for (const styled of this.#frame.querySelectorAll<HTMLElement>("[data-style]")) styled.style.cssText = styled.dataset.style ?? "";
  }

  #fail(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    const src = this.getAttribute("src");
    this.review = null;
    this.#say("alert", `No review${src && !message.startsWith(src) ? ` of ${src}` : ""}. ${message}`);
    this.#fire("plan-review-error", error);
  }

  #say(role: "status" | "alert", textContent: string): void {
    this.#frame.replaceChildren(Object.assign(document.createElement("p"), { role, textContent }));
  }

  #fire(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #downloadButton(plan: Content, options: Options, name: string): HTMLButtonElement {
    const download = async (): Promise<void> => {
      const html = await call(htmlReport, plan, { ...options, theme: this.#chosenTheme() });
      const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    const onclick = (): void => void download().catch((error: unknown) => this.#fail(error));
    return Object.assign(document.createElement("button"), { type: "button", textContent: "Download HTML report", onclick });
  }

  /** The browser does not look inside a shadow root for a link's target. */
  #followLink(event: MouseEvent): void {
    const href = (event.target as Element).closest("a")?.getAttribute("href");
    if (!href?.startsWith("#")) return;
    event.preventDefault();
    const target = this.#root.getElementById(href.slice(1));
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
    target?.setAttribute("tabindex", "-1");
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: "center" });
  }
}

const parsed = (): Promise<unknown> => new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

// Sites with instant navigation can run the script again.
if (!customElements.get("plan-review")) customElements.define("plan-review", PlanReview);
