// Runs the core off the main thread, so that a large plan cannot hold up typing and a trap cannot take the page down.

/** A request or an answer, as `workbench/src/engine` writes and reads them. */
export type Message = Uint8Array<ArrayBuffer>;

/** What wasm-bindgen's classic script defines. */
export interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  answer(request: Message): Message;
}

declare const wasm_bindgen: Bindings;

/** The worker's whole program. It is turned into text, so it may use nothing else in this file. */
function serve(): void {
  let started: Promise<unknown>;
  onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Message>): Promise<void> => {
    if (data instanceof WebAssembly.Module) {
      started = wasm_bindgen({ module_or_path: data });
      return;
    }
    try {
      await started;
      const answer = wasm_bindgen.answer(data);
      postMessage(answer, { transfer: [answer.buffer] });
    } catch {
      postMessage(null);
    }
  };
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

  /** The answer to one request, in the order of asking. It rejects if the core trapped; the next gets a new worker. */
  ask(request: Message): Promise<Message> {
    const answer = this.queue.then(() => this.send(request));
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  private send(request: Message): Promise<Message> {
    return new Promise((resolve, reject) => {
      // A host's policy may forbid workers.
      const answerHere = (): void => {
        this.isUnavailable = true;
        resolve(Promise.resolve(request).then((request) => wasm_bindgen.answer(request)));
      };
      const worker = this.isUnavailable ? undefined : (this.worker ??= this.start());
      if (!worker) return answerHere();
      worker.onerror = answerHere;
      worker.onmessage = ({ data }: MessageEvent<Message | null>): void => {
        if (data !== null) return resolve(data);
        worker.terminate();
        this.worker = undefined;
        reject(new Error("the core stopped"));
      };
      worker.postMessage(request);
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
