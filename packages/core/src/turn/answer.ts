import { type ToolSpec, textOf, WindlassError } from "@windlass/protocol";
import { holdsTextCall } from "../repairs/text-calls.ts";
import type { ModelResponse } from "./accumulator.ts";
import type { OutputContract } from "./structured-output.ts";

/** A final answer, or what is wrong with it: `correction` is for the model, and `error` for when that fails too. */
export type Verdict =
  | { readonly text: string; readonly output: unknown; readonly json?: unknown }
  | { readonly correction: string; readonly error: WindlassError };

/** A model that has nothing to add still spends a few tokens on ending its turn. */
const SILENCE_TOKENS = 8;

function lostOutput({ items, usage }: ModelResponse): WindlassError | undefined {
  const hint = "If the server limits output, raise the limit with model_max_output_tokens.";
  if (items.some((item) => item.type === "reasoning")) {
    return new WindlassError("output_limit", "The model spent its whole response on reasoning and gave no answer.", {
      hint,
    });
  }
  if (!usage || usage.outputTokens <= SILENCE_TOKENS) return undefined;
  return new WindlassError(
    "incomplete",
    `The model wrote ${usage.outputTokens} tokens, but the server passed on none. It may have dropped a call that was cut off or malformed.`,
    { hint },
  );
}

function callAsText(): Verdict {
  return {
    correction:
      "Your message holds a tool call written as text, so nothing ran. To make the call, send it alone, with valid JSON arguments and no code fence. If you are only showing it, say so and put it in a code fence.",
    error: new WindlassError(
      "invalid_output",
      "The model wrote a tool call as text, in a form that could not be run.",
      {
        hint: "Check that the server's chat template and tool parser fit the model.",
      },
    ),
  };
}

/** Judges a response that made no calls, although it was offered `tools`. */
export async function judgeAnswer(
  response: ModelResponse,
  contract: OutputContract | undefined,
  tools: readonly ToolSpec[],
): Promise<Verdict> {
  const messages = response.items.filter((item) => item.type === "assistant_message");
  const error = messages.length === 0 ? lostOutput(response) : undefined;
  if (error) {
    return {
      correction: "Your last response held no message and no valid tool call. Answer, or call a listed tool.",
      error,
    };
  }
  const final = messages.filter((message) => message.phase !== "commentary");
  const text = (final.length > 0 ? final : messages).map((message) => textOf(message.content)).join("\n\n");
  if (!contract) return tools.length > 0 && holdsTextCall(text, tools) ? callAsText() : { text, output: undefined };

  if (messages.some((message) => message.content.some((part) => part.type === "refusal"))) {
    throw new WindlassError("invalid_output", `The model refused to answer: ${text}`);
  }
  const checked = await contract.check(text);
  if ("output" in checked) return checked;
  return {
    correction: `Your answer does not fit the required JSON Schema.\n${checked.problem}\nAnswer again with only the JSON.`,
    error: new WindlassError(
      "invalid_output",
      `The model's answer does not fit the output schema.\n${checked.problem}`,
    ),
  };
}
