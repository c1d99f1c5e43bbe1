// A plan that is copied from a chat, GitHub or a document comes as HTML too, which still has its headings and lists.
import TurndownService from "turndown";
import { tables } from "turndown-plugin-gfm";
import type { Handed } from "./handed";

/** Converting more than this would hold the page up. The plain text is read well enough. */
const LONGEST_HTML = 2_000_000;

/** Whether the plain text is the source itself, as an editor or a chat's Copy button gives it. */
function isSource(text: string, page: Document): boolean {
  // Rendered code may hold anything, such as a comment that starts with `#`.
  const code = new Set([...page.querySelectorAll("pre")].flatMap((block) => block.textContent.split("\n")));
  const isMarked = (line: string): boolean => /^(#{1,6} |\s*[-*] \[[ x]\] )/.test(line) && !code.has(line);
  return /^\s*[[{]/.test(text) || /^```/m.test(text) || text.split(/\r?\n/).some(isMarked);
}

/** The converter takes only tables whose first row is one of headings. */
function giveTablesHeadings(page: Document): void {
  for (const table of page.querySelectorAll("table")) {
    const cells = [...(table.rows[0]?.cells ?? [])];
    if (cells.length === 0) table.remove();
    for (const cell of cells) cell.replaceWith(Object.assign(page.createElement("th"), { textContent: cell.textContent }));
    table.querySelector("colgroup")?.remove();
  }
}

function asMarkdown(page: Document): string {
  giveTablesHeadings(page);
  const converter = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" });
  converter.use(tables);
  converter.addRule("boxes", {
    filter: (node) => node.matches("li input[type=checkbox]"),
    replacement: (_, node) => ((node as HTMLInputElement).checked ? "[x] " : "[ ] "),
  });
  converter.remove(["script", "style", "button"]);
  // The text is to be read and edited, and a backslash before each `_` would hide the paths in it.
  converter.escape = (text) => text;
  // GitHub puts a link with no words beside each heading, and Google Docs wraps everything in a <b>.
  converter.addRule("wrappers", {
    filter: (node) => (node.nodeName === "A" && !node.textContent.trim()) || node.id.startsWith("docs-internal-guid"),
    replacement: (content) => content,
  });
  // Highlighted code has no <code> directly inside its <pre>.
  converter.addRule("code", {
    filter: "pre",
    replacement: (_, node) => {
      const code = (node.querySelector("code") ?? node).textContent.trimEnd();
      const fence = code.includes("```") ? "````" : "```";
      return `\n\n${fence}\n${code}\n${fence}\n\n`;
    },
  });
  return converter.turndown(page.body);
}

/** What was pasted: as Markdown if only its HTML shows its structure, and otherwise as the plain text. */
export function pastedText({ text, html }: Handed): string {
  // A model's answer has to keep every character.
  if (html.length > LONGEST_HTML || text.includes('"concerns"')) return text;
  // Nothing in a parsed document runs or loads.
  const page = new DOMParser().parseFromString(html, "text/html");
  return page.querySelector("h1, h2, h3, h4, li") && !isSource(text, page) ? asMarkdown(page) : text;
}
