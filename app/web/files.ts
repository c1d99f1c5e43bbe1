// Files in and out: drops, folders and downloads.
import type { Handed } from "./handed";

export interface Picked {
  /** The path inside what was dropped, such as `specs/001-login/tasks.md`. */
  path: string;
  file: File;
}

/** Someone may drop a whole repository by mistake. */
const MOST_ENTRIES = 5000;

export function listed(files: Iterable<File> | null): Picked[] {
  return [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** What is in a dropped folder. The browser gives it a batch at a time. */
export async function entriesIn(folder: FileSystemEntry): Promise<FileSystemEntry[]> {
  const [reader, entries] = [(folder as FileSystemDirectoryEntry).createReader(), [] as FileSystemEntry[]];
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length > 0; batch = await next()) entries.push(...batch);
  return entries;
}

/** The files of a drop, and those in the folders that `enters` takes. */
export async function dropped({ files, entries }: Handed, enters: (folder: string) => boolean): Promise<Picked[]> {
  if (!entries.some((entry) => entry.isDirectory)) return listed(files);
  const pending = [...entries];
  const picked: Picked[] = [];
  for (const [index, entry] of pending.entries()) {
    const path = entry.fullPath.slice(1);
    if (index > MOST_ENTRIES) throw new Error(`That folder has over ${MOST_ENTRIES} entries. Drop the plan's own folder.`);
    if (entry.isFile) {
      picked.push({ path, file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) });
    } else if (enters(path)) {
      for (const inner of await entriesIn(entry)) pending.push(inner);
    }
  }
  return picked;
}

export function pickFolder(): Promise<Picked[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  return new Promise((resolve) => {
    input.addEventListener("change", () => resolve(listed(input.files)));
    input.click();
  });
}

export function download(name: string, type: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** It is not kept for use offline, being as large as all the rest. */
export async function downloadPage(): Promise<void> {
  const response = await fetch("planproof.html");
  if (!response.ok) throw new Error(`status ${response.status}`);
  download("planproof.html", "text/html", new Uint8Array(await response.arrayBuffer()));
}

export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

/** Without this, a browser may clear the stored plans when it is short of room, or after some idle days. */
export async function askToPersist(): Promise<void> {
  if (!(await navigator.storage.persisted())) await navigator.storage.persist();
}
