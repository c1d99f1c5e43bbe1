// Lists the folder of a plan's project. Only its name and the browser's handle on it are ever stored.
import { del, get, set } from "idb-keyval";
import ignore, { type Ignore } from "ignore";
import { entriesIn, pickFolder } from "./files";
import type { Handed } from "./handed";

export interface ProjectFolder {
  name: string;
  /** Of the files that Git does not ignore, from the folder's root. */
  paths: string[];
  /** What Git ignores. A folder ends with a slash. */
  passedOver: string[];
  /** The bytes of the file at this place in `paths`, unless it is larger than `limit`. */
  read(index: number, limit: number): Promise<Uint8Array | undefined>;
}

/** A file or a folder, however the browser gave it. */
type Entry = { name: string } & ({ open(): Promise<File> } | { list(): Promise<Entry[]> });

/** Whether a folder of this name is left out, and when to stop. */
export interface Bounds {
  skips(name: string): boolean;
  mostFiles: number;
}

declare global {
  interface Window {
    showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemDirectoryHandle {
    values(): AsyncIterable<FileSystemHandle>;
    requestPermission(): Promise<PermissionState>;
  }
}

const LAST_FOLDER = "planproof project folder";
const SIGNS_OF_A_PROJECT = [".git", "package.json", "Cargo.toml", "go.mod", "pyproject.toml", "requirements.txt", "pom.xml"];

function ofHandle(handle: FileSystemHandle): Entry {
  const { name } = handle;
  if (handle.kind === "file") return { name, open: () => (handle as FileSystemFileHandle).getFile() };
  const list = async (): Promise<Entry[]> => {
    const entries: Entry[] = [];
    for await (const inner of (handle as FileSystemDirectoryHandle).values()) entries.push(ofHandle(inner));
    return entries;
  };
  return { name, list };
}

function ofDropped(entry: FileSystemEntry): Entry {
  const { name } = entry;
  if (entry.isFile) return { name, open: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) };
  return { name, list: async () => (await entriesIn(entry)).map(ofDropped) };
}

/** `files` all lie in the folder whose name is part `depth` of their paths. */
function ofList(files: File[], depth: number): Entry {
  const partOf = (file: File | undefined, at: number): string | undefined => file?.webkitRelativePath.split("/")[at];
  const [first] = files;
  const name = partOf(first, depth) ?? "";
  if (first && partOf(first, depth + 1) === undefined) return { name, open: async () => first };
  const list = async (): Promise<Entry[]> => {
    const groups = new Map<string | undefined, File[]>();
    for (const file of files) {
      const key = partOf(file, depth + 1);
      if (groups.get(key)?.push(file) === undefined) groups.set(key, [file]);
    }
    return [...groups.values()].map((group) => ofList(group, depth + 1));
  };
  return { name, list };
}

/** The rules of each `.gitignore` above a folder, outermost first, with the folder that they stand in. */
type Rules = [folder: string, rules: Ignore][];

function isIgnored(path: string, above: Rules): boolean {
  const verdicts = above.map(([folder, rules]) => rules.test(path.slice(folder.length)));
  return verdicts.reverse().find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

async function walk(root: Entry, bounds: Bounds): Promise<ProjectFolder> {
  const [paths, passedOver, openers] = [[] as string[], [] as string[], [] as (() => Promise<File>)[]];
  const pending: [folder: string, entry: Entry, above: Rules][] = [["", root, []]];
  for (const [folder, entry, above] of pending) {
    if (paths.length > bounds.mostFiles) break;
    const entries = "list" in entry ? await entry.list() : [];
    const own = entries.find(({ name }) => name === ".gitignore");
    const text = own && "open" in own ? await (await own.open()).text() : "";
    const rules: Rules = text ? [...above, [folder, ignore({ ignorecase: false, allowRelativePaths: true }).add(text)]] : above;
    for (const inner of entries.filter(({ name }) => !bounds.skips(name))) {
      const path = folder + inner.name + ("list" in inner ? "/" : "");
      if (isIgnored(path, rules)) {
        passedOver.push(path);
      } else if ("list" in inner) {
        pending.push([path, inner, rules]);
      } else {
        paths.push(path);
        openers.push(inner.open);
      }
    }
  }
  const read = async (index: number, limit: number): Promise<Uint8Array | undefined> => {
    const file = await openers[index]?.();
    return file && file.size <= limit ? new Uint8Array(await file.arrayBuffer()) : undefined;
  };
  return { name: root.name, paths, passedOver, read };
}

/** Only some browsers give a handle. */
interface Remembered {
  name: string;
  handle?: FileSystemHandle | null | undefined;
}

/** Another tab may have stored another since. */
let thisTabs: Remembered | undefined;

/** Where storage is refused, the folder only has to be picked again next time. */
function remember(folder: Remembered): Promise<void> {
  thisTabs = folder;
  return set(LAST_FOLDER, folder).catch(() => undefined);
}

const remembered = async (): Promise<Remembered | undefined> => thisTabs ?? get<Remembered>(LAST_FOLDER).catch(() => undefined);

export const rememberedProject = async (): Promise<string | undefined> => (await remembered())?.name;

export function forgetProject(): Promise<void> {
  thisTabs = undefined;
  return del(LAST_FOLDER).catch(() => undefined);
}

/** Nothing if the user cancels. */
export async function pickProject(bounds: Bounds): Promise<ProjectFolder | undefined> {
  let handle: FileSystemDirectoryHandle | undefined;
  try {
    handle = await window.showDirectoryPicker?.();
  } catch (error) {
    // A frame or a policy may forbid this picker, and still allow the older one.
    if (error instanceof DOMException && error.name === "AbortError" && error.message.includes("user")) return undefined;
  }
  const root = handle ? ofHandle(handle) : ofList((await pickFolder()).map(({ file }) => file), 0);
  await remember({ name: root.name, handle });
  return walk(root, bounds);
}

export async function reopenProject(bounds: Bounds): Promise<ProjectFolder | undefined> {
  const handle = (await remembered())?.handle as FileSystemDirectoryHandle | undefined;
  if (!handle) return pickProject(bounds);
  return (await handle.requestPermission()) === "granted" ? walk(ofHandle(handle), bounds) : undefined;
}

/** Nothing unless what was dropped is the root of one project. */
export async function droppedProject({ entries, handle }: Handed, bounds: Bounds): Promise<ProjectFolder | undefined> {
  const [entry, ...others] = entries;
  if (!entry?.isDirectory || others.length > 0) return undefined;
  const root = ofDropped(entry);
  if (!("list" in root) || !(await root.list()).some(({ name }) => SIGNS_OF_A_PROJECT.includes(name))) return undefined;
  await remember({ name: root.name, handle: await handle });
  return walk(root, bounds);
}
