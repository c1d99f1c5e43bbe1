// The page's end of the frame that asks a provider.
import type { Call, Offer, Outcome, ProviderResponse } from "./messages";
import { rememberChoice } from "./remembered";

export class AskFrame {
  private readonly port: MessagePort;

  constructor(parent: Element, onResponse: (response: ProviderResponse, choice: unknown) => void) {
    const frame = Object.assign(document.createElement("iframe"), { src: "ask.html", title: "Send the request" });
    // A port holds its messages until the other end listens, so offers can be made while the frame loads.
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }: MessageEvent<Outcome>): void => {
      rememberChoice(data.choice);
      onResponse(data.response, data.choice);
    };
    frame.addEventListener("load", () => frame.contentWindow?.postMessage(null, location.origin, [port2]), { once: true });
    parent.append(frame);
  }

  /** Shows where `call` would go. Nothing is sent until the button in the frame is pressed. */
  offer(call: Call | null, choice: unknown): void {
    this.port.postMessage({ call, choice } satisfies Offer);
  }
}
