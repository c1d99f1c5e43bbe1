// The streams in which each agent's provider sends a reply.

const events = (list) => (response) => {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(list.map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`).join(""));
};

/** Claude Code takes a structured answer as the call of a tool, and then wants a last word. */
export const claude = (text, ending) => (response, { body }) => {
  const hasAnswered = JSON.stringify(body.messages).includes("tool_result");
  const isCall = ending === "whole" && text.startsWith("{") && !hasAnswered;
  claudeTurn(isCall ? "StructuredOutput" : undefined, hasAnswered ? "Done." : text, ending)(response, { body });
};

/** The call of `tool` with `text` as its input or, with no tool, just the text. */
export const claudeTurn = (tool, text, ending = "whole") => (response, { body }) => {
  const [block, delta] = tool
    ? [{ type: "tool_use", id: `toolu_${body.messages.length}`, name: tool, input: {} }, { type: "input_json_delta", partial_json: text }]
    : [{ type: "text", text: "" }, { type: "text_delta", text }];
  const stop_reason = tool ? "tool_use" : { whole: "end_turn", cut: "max_tokens", refused: "refusal" }[ending];
  const usage = { input_tokens: 9, output_tokens: 9 };
  events([
    { type: "message_start", message: { id: `msg_${body.messages.length}`, type: "message", role: "assistant", model: body.model, content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ])(response);
};

export const codex = (text, ending) => {
  const item = { type: "message", id: "msg_1", role: "assistant", content: [{ type: "output_text", text }] };
  const incomplete = (reason) => ({ type: "response.incomplete", response: { id: "resp_1", incomplete_details: { reason } } });
  const last = { whole: { type: "response.completed", response: { id: "resp_1" } }, cut: incomplete("max_output_tokens"), refused: incomplete("content_filter") };
  return events([{ type: "response.created", response: { id: "resp_1" } }, { type: "response.output_item.done", item }, last[ending]]);
};

export const gemini = (text, ending) => {
  const finishReason = { whole: "STOP", cut: "MAX_TOKENS", refused: "SAFETY" }[ending];
  return events([{ candidates: [{ content: { role: "model", parts: ending === "refused" ? [] : [{ text }] }, finishReason }] }]);
};
