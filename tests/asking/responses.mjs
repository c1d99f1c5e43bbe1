// @ts-check
// What each provider sends. The types come from the makers' SDKs, and `sdks.test.mjs` has the checker hold them to it.

/** @typedef {"whole" | "cut" | "refused"} Ending */

/** @type {(text: string, ending: Ending) => import("@anthropic-ai/sdk").Anthropic.Message} */
export const anthropic = (text, ending) => ({
  id: "msg_1",
  type: "message",
  role: "assistant",
  model: "stand-in",
  container: null,
  diagnostics: null,
  content: [{ type: "thinking", thinking: "", signature: "" }, { type: "text", text, citations: null }],
  stop_reason: /** @type {const} */ ({ whole: "end_turn", cut: "max_tokens", refused: "refusal" })[ending],
  stop_details: ending === "refused" ? { type: "refusal", category: "cyber", explanation: "Not this one." } : null,
  stop_sequence: null,
  usage: {
    input_tokens: 9, output_tokens: 9, cache_creation: null, cache_creation_input_tokens: null, cache_read_input_tokens: null,
    inference_geo: null, output_tokens_details: null, server_tool_use: null, service_tier: null, speed: null,
  },
});

/** @type {(text: string, ending: Ending) => import("openai").OpenAI.ChatCompletion} */
export const openai = (text, ending) => ({
  id: "chatcmpl-1",
  object: "chat.completion",
  created: 1,
  model: "stand-in",
  choices: [{
    index: 0,
    logprobs: null,
    finish_reason: ending === "cut" ? "length" : "stop",
    message: { role: "assistant", content: ending === "refused" ? null : text, refusal: ending === "refused" ? "Not this one." : null },
  }],
});

/**
 * Ollama has no sign for a refusal: the model just says so.
 * @type {(text: string, ending: Ending) => import("ollama").ChatResponse}
 */
export const ollama = (text, ending) => ({
  model: "stand-in",
  created_at: new Date(0),
  message: { role: "assistant", content: ending === "refused" ? "I will not do this one." : text },
  done: true,
  done_reason: ending === "cut" ? "length" : "stop",
  total_duration: 1, load_duration: 1, prompt_eval_count: 9, prompt_eval_duration: 1, eval_count: 9, eval_duration: 1,
});

/**
 * `bedrock.py` checks this against botocore's model of the service.
 * @type {(text: string, ending: Ending) => object}
 */
export const bedrock = (text, ending) => ({
  output: { message: { role: "assistant", content: [{ reasoningContent: { reasoningText: { text: "Hm." } } }, { text }] } },
  stopReason: { whole: "end_turn", cut: "max_tokens", refused: "guardrail_intervened" }[ending],
  usage: { inputTokens: 9, outputTokens: 9, totalTokens: 18 },
  metrics: { latencyMs: 1 },
});

/** @type {Record<string, (message: string, status: 401 | 429) => {body: object, headers?: object}>} */
export const errors = {
  anthropic: (message, status) => ({
    /** @type {import("@anthropic-ai/sdk").Anthropic.ErrorResponse} */
    body: { type: "error", request_id: null, error: { type: status === 401 ? "authentication_error" : "rate_limit_error", message } },
  }),
  openai: (message) => ({
    /** @type {{error: import("openai").OpenAI.ErrorObject}} */
    body: { error: { message, type: "invalid_request_error", param: null, code: null } },
  }),
  ollama: (message) => ({
    /** @type {import("ollama").ErrorResponse} */
    body: { error: message },
  }),
  bedrock: (message, status) => ({
    body: { message },
    headers: { "x-amzn-errortype": status === 401 ? "UnrecognizedClientException" : "ThrottlingException" },
  }),
};
