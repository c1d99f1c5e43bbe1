// Runs the core off the main thread, so that a large plan cannot hold up typing and a trap cannot take the page down.

/** A request or an answer, as `workbench/src/engine` writes and reads them. */
export type Message = Uint8Array<ArrayBuffer>;

/** `undefined` if the request needs the later module, which is not there. */
export type Answer = Message | undefined;

/** What `planproof-app.js` defines. */
export interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  answer(request: Message): Answer;
  loadTheRest(): Promise<void>;
}

/** `later` is the later module, where the request has been found to need it. */
interface Asked {
  request: Message;
  later?: WebAssembly.Module;
}

declare const wasm_bindgen: Bindings;

/** The worker's whole program. It is turned into text, so it may use nothing else in this file. */
function serve(): void {
  let started: Promise<unknown>;
  onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Asked>): Promise<void> => {
    if (data instanceof WebAssembly.Module) {
      started = wasm_bindgen({ module_or_path: data });
      return;
    }
    try {
      await started;
      if (data.later) {
        Object.assign(globalThis, { planproofLater: () => Promise.resolve(data.later) });
        await wasm_bindgen.loadTheRest();
      }
      const answer = wasm_bindgen.answer(data.request);
      postMessage(answer ?? "not loaded", { transfer: answer ? [answer.buffer] : [] });
    } catch {
      postMessage("trapped");
    }
  };
}

async function answerOnThePage({ request, later }: Asked): Promise<Answer> {
  if (later) await wasm_bindgen.loadTheRest();
  return wasm_bindgen.answer(request);
}

export class CoreWorker {
  private readonly url: string;
  private worker: Worker | undefined;
  private isUnavailable = false;
  private queue: Promise<unknown> = Promise.resolve();

  /** A classic blob worker is the only kind that a page opened from disk may start. It gets the page's own module. */
  constructor(
    bindingsSource: string,
    private readonly module: WebAssembly.Module,
  ) {
    this.url = URL.createObjectURL(new Blob([bindingsSource, `\n(${serve.toString()})();`], { type: "text/javascript" }));
    // Now, so that it gets ready while the page is drawn.
    this.worker = this.start();
  }

  /** It rejects if the core trapped; the next request gets a new worker. */
  async ask(request: Message): Promise<Answer> {
    const answer = await this.inTurn({ request });
    if (answer) return answer;
    // Out of turn, so that reviews go on during the download.
    const later = await planproofLater();
    return later && this.inTurn({ request, later });
  }

  private inTurn(asked: Asked): Promise<Answer> {
    const answer = this.queue.then(() => this.send(asked));
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  private send(asked: Asked): Promise<Answer> {
    return new Promise((resolve, reject) => {
      // A host's policy may forbid workers.
      const answerHere = (): void => {
        this.isUnavailable = true;
        resolve(answerOnThePage(asked));
      };
      const worker = this.isUnavailable ? undefined : (this.worker ??= this.start());
      if (!worker) return answerHere();
      worker.onerror = answerHere;
      worker.onmessage = ({ data }: MessageEvent<Message | "not loaded" | "trapped">): void => {
        if (data === "not loaded") return resolve(undefined);
        if (data !== "trapped") return resolve(data);
        worker.terminate();
        this.worker = undefined;
        reject(new Error("the core stopped"));
      };
      worker.postMessage(asked);
    });
  }

  private start(): Worker | undefined {
    try {
      const worker = new Worker(this.url);
      worker.onerror = (): void => void (this.isUnavailable = true);
      worker.postMessage(this.module);
      return worker;
    } catch {
      return undefined;
    }
  }
}
