// What a paste or a drop holds. The browser empties a `DataTransfer` once its event is over, so all is taken at once.

export interface Handed {
  text: string;
  html: string;
  files: File[];
  /** The files and folders of a drop, which can be entered. */
  entries: FileSystemEntry[];
  /** On the first of those, in a browser that lets a folder be opened again on a later visit. */
  handle?: Promise<FileSystemHandle | null> | undefined;
}

declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
}

export function handedIn(transfer: DataTransfer): Handed {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
  return {
    text: transfer.getData("text/plain"),
    html: transfer.getData("text/html"),
    files: [...transfer.files],
    entries,
    handle: entries[0]?.isDirectory ? items[0]?.getAsFileSystemHandle?.().catch(() => null) : undefined,
  };
}
