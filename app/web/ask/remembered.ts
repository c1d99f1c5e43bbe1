// The choice of provider and the keys, which are kept apart from all that can be shared or exported.

const PREFIX = "planproof.ask ";

/** Storage can be blocked, and then even asking for it throws. Nothing is remembered then. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const rememberedChoice = (): unknown => withStorage((storage) => JSON.parse(storage.getItem(`${PREFIX}choice`) ?? "null"));

export function rememberChoice(choice: unknown): void {
  withStorage((storage) => storage.setItem(`${PREFIX}choice`, JSON.stringify(choice)));
}

/** A key is kept for one origin, so that it is never filled in for another. */
export const rememberedKey = (origin: string): string => withStorage((storage) => storage.getItem(PREFIX + origin)) ?? "";

/** An empty key is forgotten. */
export function rememberKey(origin: string, key: string): void {
  withStorage((storage) => (key ? storage.setItem(PREFIX + origin, key) : storage.removeItem(PREFIX + origin)));
}

export function forgetKeys(): void {
  withStorage((storage) => {
    for (const name of Object.keys(storage).filter((name) => name.startsWith(PREFIX))) storage.removeItem(name);
  });
}
