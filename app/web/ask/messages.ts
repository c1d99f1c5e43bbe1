// What the page and the frame that asks a provider say to each other. The key is in none of it.

/** As `Call` in the core has it. */
export interface Call {
  url: string;
  headers: [string, string][];
  body: string;
}

export interface ProviderResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** `choice` means nothing to the frame, which only sends it back with the response. */
export interface Offer {
  call: Call | null;
  choice: unknown;
}

export interface Outcome {
  response: ProviderResponse;
  choice: unknown;
}
