import { inspect } from "node:util";
import { retryDelay, retryPolicy } from "@windlass/protocol/internal";
import { describe, expect, it } from "vitest";
import { KEY, request, run, serve } from "../requests.fixture.ts";

async function failure(reply, options = {}) {
  const { client } = await serve(() => reply, { maxRetries: 0, apiKey: KEY, ...options });
  return (await run(client)).error;
}
const refusal = (status, message, fields = {}) => ({ status, body: { error: { message, ...fields } } });

describe("a refusal for length", () => {
  it.each([
    ["request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it", 8192, 9000],
    ["This model's maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens.", 8192, 9000],
    ["maximum context length is 8192 tokens. However, you requested 9500 tokens (9000 in the messages", 8192, 9000],
    ["This endpoint's maximum context length is 8,192 tokens. However, you requested about 9,000 tokens", 8192, 9000],
    [
      "maximum context length is 8192 tokens. You requested 100 output tokens and your prompt contains at least 9000",
      8192,
      9000,
    ],
    ["Input tokens exceed the configured limit of 8192 tokens. Your messages resulted in 9000 tokens.", 8192, 9000],
    ["The engine prompt length 9000 exceeds the max_model_len 8192. Please reduce prompt.", 8192, 9000],
    ["The decoder prompt (length 9000) is longer than the maximum model length of 8192.", 8192, 9000],
    ["The input (9000 tokens) is longer than the model's context length (8192 tokens).", 8192, 9000],
    ["prompt is too long: 9000 tokens > 8192 maximum", 8192, 9000],
    ["The input token count (9000) exceeds the maximum number of tokens allowed (8192).", 8192, 9000],
    ["This model's maximum prompt length is 8192 but the request contains 9000 tokens.", 8192, 9000],
    ["prompt token count of 9000 exceeds the limit of 8192", 8192, 9000],
    ["tokens to keep is greater than the context length (n_keep: 9000>= n_ctx: 8192)", 8192, 9000],
    ["Trying to keep the first 9000 tokens. The model is loaded with context length of only 8192 tokens", 8192, 9000],
    ["litellm.ContextWindowExceededError: Max Input Tokens=8192, Got=9000", 8192, 9000],
    ["Prompt contains 9000 tokens, too large for model with 8192 maximum context length", 8192, 9000],
    ["prompt tokens (9000) exceed model maximum (8192)", 8192, 9000],
    ["Input length (9000 tokens) exceeds the maximum allowed length (8192 tokens).", 8192, 9000],
    ["input length and `max_tokens` exceed context limit: 7000 + 4096 > 8192, decrease input length", 8192, 7000],
    ["Input length 9000 exceeds the maximum allowed input length of 8192 tokens.", 8192, 9000],
    ["Invalid request: Your request exceeded model token limit: 8192 (requested: 9000)", 8192, 9000],
    ["Please reduce the length of the messages or completion. Current length is 9000 while limit is 8192", 8192, 9000],
    ["`inputs` tokens + `max_new_tokens` must be <= 8192. Given: 9000 `inputs` tokens", 8192, 9000],
    ["The prompt is too long: 9000, model maximum context length: 8192", 8192, 9000],
    ["Range of input length should be [1, 8192]", 8192, undefined],
    ["invalid params, context window exceeds limit (2013)", undefined, undefined],
    ["Prompt exceeds max length", undefined, undefined],
    ["Your input exceeds the context window of this model.", undefined, undefined],
    ["Input is too long for requested model.", undefined, undefined],
    ["Context size has been exceeded.", undefined, undefined],
  ])("is read from: %s", async (message, contextWindow, promptTokens) => {
    const { code, retryable, details } = await failure(refusal(400, message));
    expect([code, retryable, details.contextWindow, details.promptTokens]).toEqual([
      "context_overflow",
      false,
      contextWindow,
      promptTokens,
    ]);
  });

  it.each([
    refusal(400, "no", { code: 400, type: "exceed_context_size_error" }),
    { status: 413, body: "<html>Request Entity Too Large</html>" },
    { failed: { code: "context_length_exceeded", message: "no" } },
    { events: [{ type: "error", code: "context_length_exceeded" }] },
    {
      events: [
        {
          type: "response.failed",
          response: { error_type: "context_length_exceeded", error: { code: "invalid_prompt" } },
        },
      ],
    },
  ])("is known by its code: %j", async (reply) => expect((await failure(reply)).code).toBe("context_overflow"));
});

describe("a refusal", () => {
  it.each([
    [refusal(401, "bad key"), "auth", false],
    [refusal(403, "no"), "auth", false],
    [refusal(400, "API key not valid. Please pass a valid API key."), "auth", false],
    [
      refusal(400, "messages.1.content.0: `thinking` blocks in the latest assistant message cannot be modified"),
      "reasoning_refused",
      false,
    ],
    [{ events: [{ type: "error", error: { type: "overloaded_error", message: "Overloaded" } }] }, "server_error", true],
    [refusal(402, "pay"), "quota", false],
    [refusal(429, "no", { code: "insufficient_quota" }), "quota", false],
    [refusal(429, "no", { type: "usage_limit_reached" }), "quota", false],
    [refusal(429, "slow"), "rate_limited", true],
    [refusal(429, "Input tokens exceed the limit of 1000 a minute"), "rate_limited", true],
    [refusal(404, "model not found"), "not_found", false],
    [refusal(400, "Unknown parameter"), "invalid_request", false],
    [refusal(400, "no", { code: "invalid_encrypted_content" }), "reasoning_refused", false],
    [
      refusal(400, "Item 'rs_1' of type 'reasoning' was provided without its required following item."),
      "reasoning_refused",
      false,
    ],
    [refusal(404, "Item with id 'rs_1' not found."), "reasoning_refused", false],
    [refusal(503, "busy"), "server_error", true],
    [refusal(500, "Jinja Exception: no tools"), "server_error", false],
    [refusal(400, "Failed to call a function.", { code: "tool_use_failed" }), "server_error", true],
    [
      { events: [{ error: { status_code: 400, code: "tool_use_failed", type: "invalid_request_error" } }] },
      "server_error",
      true,
    ],
    [refusal(429, "You exceeded your current quota. Please retry in 35.2s."), "rate_limited", true],
    [refusal(429, "You exceeded your current quota."), "quota", false],
    [refusal(500, "Could not pull the image of a worker"), "server_error", true],
    [{ failed: { code: "rate_limit_exceeded", message: "slow" } }, "rate_limited", true],
    [{ failed: { code: "invalid_prompt", message: "no" } }, "invalid_request", false],
    [{ failed: { code: "unheard_of", message: "no" } }, "server_error", true],
    [{ events: [{ type: "error", status: 401, error: { message: "no" } }] }, "auth", false],
    [{ events: [{ error: { code: 400, message: "no" } }] }, "invalid_request", false],
  ])("%j is %s", async (reply, code, retryable) => {
    expect(await failure(reply)).toMatchObject({ code, retryable, hint: expect.any(String) });
  });

  it.each([
    { status: 502, body: `<html><style>a{}</style><h1>The\nwords</h1>${"<p>filler</p>".repeat(50_000)}</html>` },
    { status: 500, body: { error: "The words" } },
    { status: 500, body: [{ error: { message: "The\u001bwords" } }] },
    { status: 404, body: { detail: "The words" } },
    { status: 422, body: { detail: [{ loc: ["body"], msg: "The words", input: "Be brief." }] } },
    refusal(400, "Provider returned error", { metadata: { raw: "The words" } }),
    { events: [{ type: "error", code: "x", message: "The words" }] },
    { events: [{ type: "error", error: { message: "The words" } }] },
    { raw: "event: error\ndata: The words\n\n" },
    { body: { error: { message: "The words" } } },
    { body: "<!doctype html><title>The words</title>" },
  ])("is short, and has the URL, the request id and the server's words (%#)", async (reply) => {
    const { message, details } = await failure({ ...reply, headers: { "x-request-id": "req_1" } });
    expect(message).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/v1\/responses .*The words/);
    expect(message).not.toMatch(/<|a\{\}|Be brief/);
    expect(message.length).toBeLessThan(700);
    expect([details.requestId, details.status]).toEqual(["req_1", reply.status]);
  });

  it("keeps its status when its body never ends", async () => {
    expect((await failure({ status: 401, raw: "{", ending: "cut" })).code).toBe("auth");
  });

  it.each([
    ["Unsupported tool type: local_shell", true],
    ["Your account has not accepted the terms of use.", false],
  ])("points at the capabilities only if they may be the cause: %s", async (message, points) => {
    const { hint } = await failure({ status: 400, body: { error: { message } } });
    expect(hint.includes("capabilities")).toBe(points);
  });

  it("says so when the server has no /responses", async () => {
    expect((await failure({ status: 404, body: "404 page not found" })).hint).toContain("--wire chat");
  });
});

describe("the part that a refusal blames", () => {
  it.each([
    ["content", refusal(400, "The prompt triggered a policy.", { code: "content_filter" })],
    ["content", refusal(400, "Content Exists Risk")],
    ["content", refusal(400, "The request was rejected because it was considered high risk")],
    ["content", refusal(403, 'This model requires moderation. Your input was flagged for "harassment"')],
    [
      "content",
      { failed: { code: "invalid_prompt", message: "Your prompt was flagged as violating our usage policy" } },
    ],
    ["image", refusal(400, "messages.0.content.1.image.source.base64: image exceeds 5 MB maximum: 6 > 5 bytes")],
    ["image", refusal(400, "At least one of the image dimensions exceed max allowed size: 8000 pixels")],
    ["image", refusal(400, "You uploaded an unsupported image. Please make sure it is below 20 MB")],
    ["image", refusal(400, "Invalid 'input[0].content[1].image_url': string too long.")],
    ["image", refusal(400, "The format of this image is not supported")],
    ["image", refusal(400, "Too big", { code: "image_too_large" })],
    ["image", refusal(413, "Image too large")],
    ["images", refusal(500, "image input is not supported - hint: you may need to provide the mmproj")],
    ["images", refusal(404, "No endpoints found that support image input")],
    ["images", refusal(400, "unknown variant `image_url`, expected `text`")],
    ["images", refusal(400, "Invalid content type. image_url is only supported by certain models.")],
    ["images", refusal(400, "qwen is not a multimodal model")],
    ["images", refusal(400, "This model does not support images")],
    ["role_order", refusal(500, "Jinja Exception: Conversation roles must alternate")],
    [undefined, refusal(500, "The image service is down")],
    [undefined, refusal(503, "The content filter timed out")],
    [undefined, refusal(404, "The model gpt-image-9 does not exist")],
    [undefined, refusal(400, "Invalid schema for function view_image")],
  ])("is %s for %j", async (part, reply) => {
    const { details, code } = await failure(reply);
    expect(details.refused).toBe(part);
    if (part) expect(code).toBe("invalid_request");
  });
});

describe("a rate limit", () => {
  async function firstWait(headers) {
    const { client } = await serve([{ ...refusal(429, "slow"), headers }], { retryDelayMs: undefined });
    for await (const event of client.stream(request(), new AbortController().signal)) {
      if (event.type === "retry") return event.delayMs / 1000;
    }
  }

  it.each([
    [{ "x-ratelimit-reset-tokens": "20s" }, 20],
    [{ "x-ratelimit-reset-tokens": "20s", "x-ratelimit-reset-requests": "9h" }, 20],
    [
      { "x-ratelimit-reset-tokens": "1s", "x-ratelimit-reset-requests": "40s", "x-ratelimit-remaining-requests": "0" },
      40,
    ],
    [{ "x-ratelimit-reset-tokens": "20s", "retry-after": "7" }, 7],
  ])("with %j is waited out for %i s", async (headers, seconds) => {
    expect(await firstWait(headers)).toSatisfy((wait) => wait >= seconds && wait <= seconds * 1.11);
  });

  it("that names no wait is retried for more than a minute", async () => {
    const error = await failure(refusal(429, "slow"));
    const waits = [1, 2, 3, 4, 5].map((attempt) => retryDelay(error, attempt, retryPolicy({})));
    expect(waits.reduce((sum, wait) => sum + wait)).toBeGreaterThan(60_000);
  });

  it.each([429, 413])(
    "that one request exceeds (%i) asks for a shorter request, and names no window",
    async (status) => {
      const words = "Request too large for gpt on tokens per min (TPM): Limit 200000, Requested 208334.";
      const { code, retryable, details } = await failure(refusal(status, words, { code: "rate_limit_exceeded" }));
      expect([code, retryable, details.contextWindow]).toEqual(["context_overflow", false, undefined]);
      expect(details).toMatchObject({ requestLimit: 200_000, promptTokens: 208_334 });
    },
  );

  it("that earlier requests have used up is retried", async () => {
    const words = "Rate limit reached on tokens per min (TPM): Limit 200000, Used 190000, Requested 20000.";
    expect(await failure(refusal(429, words))).toMatchObject({ code: "rate_limited", retryable: true });
  });
});

describe.each([KEY, "sk-1234", "made/up+key=0123456789"])("a server that echoes the key %s", (key) => {
  it.each([
    refusal(401, `Bad key ${key}`, { code: key }),
    refusal(500, `${"x".repeat(495)}${key}`),
    { status: 400, body: `{"error":"${key.replace("/", "\\/")}"}` },
    { status: 400, body: `GET /?key=${encodeURIComponent(key)}`, headers: { "x-request-id": key } },
    { status: 302, headers: { location: `http://127.0.0.1/${key}` } },
    { body: `${"x".repeat(195)}${key}` },
    { raw: `data: {"${key}\n\n` },
    { incomplete: key },
    { failed: { code: key, message: key } },
    { output: [{ item: { type: `${"x".repeat(75)}${key}` } }] },
  ])("leaks none of it (%#)", async (reply) => {
    const { client } = await serve(() => reply, { maxRetries: 1, apiKey: key });
    const { error, retries, warnings } = await run(client);
    expect(error ?? warnings[0]).toBeDefined();
    expect(inspect([error, retries, warnings], { depth: 9, showHidden: true })).not.toContain(key.slice(0, 5));
  });
});
