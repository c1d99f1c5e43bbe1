// The rendered plan, in the Plan view and in the preview of the report: its folds and its links.

/** Each fold by its class, its summary and how many like it came before. */
function foldsIn(parent: Element): Map<string, HTMLDetailsElement> {
  const [folds, seen] = [new Map<string, HTMLDetailsElement>(), new Map<string, number>()];
  for (const fold of parent.querySelectorAll("details")) {
    const name = `${fold.className} ${fold.querySelector("summary")?.textContent ?? ""}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    folds.set(`${name} ${seen.get(name)}`, fold);
  }
  return folds;
}

/** Draws the plan again, and leaves open what the reader has opened. */
export function showPlan(parent: Element, html: string): void {
  const before = foldsIn(parent);
  parent.innerHTML = html;
  for (const [name, fold] of foldsIn(parent)) fold.open ||= before.get(name)?.open ?? false;
}

/** What a click's link points at inside its own document, with any fold around that opened. */
function revealTarget(event: Event, within: Document): Element | undefined {
  const link = (event.target as Element | null)?.closest("a[href^='#']");
  const target = within.getElementById(link?.getAttribute("href")?.slice(1) ?? "");
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  return target ?? undefined;
}

/** Browsers restore the scrolling of the page alone, and here it is a pane that scrolls. */
export function returnOnBack(): void {
  const pane = (): Element | null => document.querySelector(".results");
  addEventListener("click", (event) => {
    if (revealTarget(event, document)) history.replaceState({ scrollTop: pane()?.scrollTop }, "");
  });
  addEventListener("popstate", ({ state }: { state: { scrollTop?: number } | null }) => {
    const top = state?.scrollTop;
    if (top !== undefined) requestAnimationFrame(() => pane()?.scrollTo({ top }));
  });
}

/** The frame runs no script of its own, and its keys do not reach the dialog around it. */
export function attendToPreview(frame: HTMLIFrameElement): void {
  const report = frame.contentDocument;
  report?.addEventListener("click", (event) => {
    const target = revealTarget(event, report);
    if (!target) return;
    event.preventDefault();
    target.scrollIntoView();
  });
  report?.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") frame.closest("dialog")?.dispatchEvent(new Event("cancel"));
  });
}
