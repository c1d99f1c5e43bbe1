// Files in and out: drops, folders and downloads.

export interface Picked {
  /** The path inside what was dropped, such as `specs/001-login/tasks.md`. */
  path: string;
  file: File;
}

/** Someone may drop a whole repository by mistake. */
const MOST_ENTRIES = 5000;

export function listed(files: FileList | null): Picked[] {
  return [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** The files of a drop, and those in the folders that `enters` takes. Entries have to be taken before the first `await`. */
export async function dropped(transfer: DataTransfer, enters: (folder: string) => boolean): Promise<Picked[]> {
  const pending = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!pending.some((entry) => entry.isDirectory)) return listed(transfer.files);
  const picked: Picked[] = [];
  for (const [index, entry] of pending.entries()) {
    const path = entry.fullPath.slice(1);
    if (index > MOST_ENTRIES) throw new Error(`That folder has over ${MOST_ENTRIES} entries. Drop the plan's own folder.`);
    if (entry.isFile) {
      picked.push({ path, file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) });
    } else if (enters(path)) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await next(); batch.length > 0; batch = await next()) pending.push(...batch);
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
