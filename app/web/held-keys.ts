// A comment's form opens a moment after it is asked for. What is typed meanwhile would replace the selected words.

const FORM = "dialog textarea";

/** Keeps what is typed until `asked` is settled, and puts it in the form if that opens. */
export async function holdKeysDuring(asked: Promise<unknown>): Promise<void> {
  const holding = new AbortController();
  let typed: string[] = [];
  const hold = (event: KeyboardEvent): void => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isCharacter = [...event.key].length === 1;
    if (isShortcut || !(isCharacter || ["Enter", "Backspace", "Delete"].includes(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (isCharacter) typed.push(event.key);
    if (event.key === "Enter") typed.push("\n");
    if (event.key === "Backspace") typed = typed.slice(0, -1);
  };
  const handOver = ({ target }: Event): void => {
    if (!(target instanceof HTMLTextAreaElement && target.matches(FORM))) return;
    holding.abort();
    if (typed.length === 0) return;
    // Leptos gives a new field its value in a microtask, which has to come first.
    queueMicrotask(() => {
      target.value += typed.join("");
      target.dispatchEvent(new Event("input", { bubbles: true }));
    });
  };
  const options = { capture: true, signal: holding.signal };
  addEventListener("keydown", hold, options);
  addEventListener("focusin", handOver, options);
  // Whoever clicks elsewhere has moved on.
  addEventListener("pointerdown", () => holding.abort(), options);
  await asked;
  // The form is drawn just after.
  setTimeout(() => holding.abort());
}
