// Offers to comment on the words that are selected, in the editor or in the rendered plan.
import { Editor } from "./editor";
import { holdKeysDuring } from "./held-keys";

/** Offsets count as the editor's do. `file` is undefined in the editor, and empty for the plan's own file. */
interface Chosen {
  file: string | undefined;
  from: number;
  to: number;
}

/** It is settled once the form is open, or will not open. */
type OnComment = (file: string | undefined, from: number, to: number) => Promise<unknown>;

/** Each stretch of the rendered plan says where it stands in the text. */
const TRACED = ".results .plan [data-from]";
const BLOCKS = "p, li, h2, h3, h4, h5, h6, td, th, dd, pre, header";

/** Where a point of the page is in the text, taken to be inside `stretch`. */
function offsetIn(stretch: HTMLElement, node: Node, offset: number): number {
  const [from, to] = [Number(stretch.dataset.from), Number(stretch.dataset.to)];
  const before = new Range();
  before.selectNodeContents(stretch);
  const side = before.comparePoint(node, offset);
  if (side !== 0) return side < 0 ? from : to;
  before.setEnd(node, offset);
  const length = before.toString().length;
  // A stretch may end in an escape, which is longer in the text.
  return length >= stretch.textContent.length ? to : Math.min(from + length, to);
}

function chosenInPlan(range: Range): Chosen | undefined {
  const parts = [...document.querySelectorAll<HTMLElement>(TRACED)]
    .filter((stretch) => range.intersectsNode(stretch))
    .map((stretch) => ({
      file: stretch.dataset.file ?? "",
      from: offsetIn(stretch, range.startContainer, range.startOffset),
      to: offsetIn(stretch, range.endContainer, range.endOffset),
    }))
    .filter(({ from, to }) => from < to);
  const [first] = parts;
  if (!first) return undefined;
  // The members of a JSON object are not always shown in their order.
  const joined = (all: Chosen, part: Chosen): Chosen => ({ ...all, from: Math.min(all.from, part.from), to: Math.max(all.to, part.to) });
  return parts.filter(({ file }) => file === first.file).reduce(joined, first);
}

/** `evenIfJumpedTo` also takes what the page itself has selected in the editor, such as the words of an issue. */
function chosenWords(evenIfJumpedTo: boolean): Chosen | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || document.querySelector("dialog[open]")) return undefined;
  if (!document.activeElement?.closest(".cm-content")) return chosenInPlan(selection.getRangeAt(0));
  const stretch = Editor.latest?.selected(evenIfJumpedTo);
  return stretch && { file: undefined, ...stretch };
}

/** Selects the next or the previous paragraph of the rendered plan, which has no caret. */
function selectBlock(isForward: boolean): void {
  const stretches = [...document.querySelectorAll<HTMLElement>(TRACED)].filter((stretch) => stretch.offsetParent && !stretch.closest("details:not([open])"));
  const selection = getSelection();
  const current = stretches.find((stretch) => selection?.isCollapsed === false && selection.containsNode(stretch, true));
  const blocks = [...new Set(stretches.map((stretch) => stretch.closest(BLOCKS)))];
  const top = document.querySelector(".plan-bar")?.getBoundingClientRect().bottom ?? 0;
  const block = current
    ? blocks[blocks.indexOf(current.closest(BLOCKS)) + (isForward ? 1 : -1)]
    : blocks.find((block) => block && block.getBoundingClientRect().top >= top);
  const own = stretches.filter((stretch) => stretch.closest(BLOCKS) === block);
  const [first, last] = [own.at(0), own.at(-1)];
  if (!first || !last) return;
  selection?.setBaseAndExtent(first, 0, last, last.childNodes.length);
  first.scrollIntoView({ block: "center" });
}

function placeBelowSelection(button: HTMLElement): void {
  const selection = getSelection();
  const end = [...(selection?.rangeCount ? selection.getRangeAt(0).getClientRects() : [])].findLast(({ width }) => width > 0);
  if (!end) return;
  // A finger's handles hang below the words.
  const gap = matchMedia("(pointer: coarse)").matches ? 28 : 6;
  const within = (wanted: number, most: number): string => `${Math.max(8, Math.min(wanted, most - 8))}px`;
  button.style.left = within(end.right - button.offsetWidth / 2, innerWidth - button.offsetWidth);
  button.style.top = within(end.bottom + gap, innerHeight - button.offsetHeight);
}

export function offerComments(button: HTMLElement, onComment: OnComment): void {
  let offered: Chosen | undefined;
  let pressed: "mouse" | "button" | undefined;
  const update = (): void => {
    // A tap on the button can clear the selection before its click arrives.
    if (pressed === "button") return;
    offered = pressed ? undefined : chosenWords(false);
    if (button.hidden !== !offered) button.hidden = !offered;
    if (offered) placeBelowSelection(button);
  };
  const comment = (chosen: Chosen | undefined): void => {
    button.hidden = true;
    if (chosen) void holdKeysDuring(onComment(chosen.file, chosen.from, chosen.to));
  };
  const release = (): void => {
    const TIME_FOR_A_CLICK = 300;
    setTimeout(
      () => {
        pressed = undefined;
        update();
      },
      pressed === "button" ? TIME_FOR_A_CLICK : 0,
    );
  };
  // The editor hears of a selection through the same event, so it gets its turn first.
  document.addEventListener("selectionchange", () => (button.hidden && getSelection()?.isCollapsed ? undefined : setTimeout(update)));
  addEventListener("scroll", () => button.hidden || placeBelowSelection(button), { capture: true, passive: true });
  addEventListener("pointerdown", ({ target, pointerType }) => {
    if (target === button) pressed = "button";
    else if (pointerType === "mouse") pressed = "mouse";
  });
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, release);
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => comment(offered));
  addEventListener("keydown", (event) => {
    const isInAField = event.target instanceof Element && event.target.closest("input, textarea, select, .cm-editor");
    if (event.altKey && ((event.ctrlKey && event.key.toLowerCase() === "m") || (event.metaKey && event.code === "KeyM"))) {
      event.preventDefault();
      comment(chosenWords(true));
    } else if (event.altKey && !isInAField && ["ArrowDown", "ArrowUp"].includes(event.key) && document.querySelector(TRACED)) {
      event.preventDefault();
      selectBlock(event.key === "ArrowDown");
    }
  });
}
