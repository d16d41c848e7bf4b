import type { ReviewTarget } from "@windlass/sdk";
import type { Invocation } from "../args/parse.ts";
import type { Output } from "../io/output.ts";
import { readPrompt } from "./prompt.ts";

/** What `windlass review` is asked to look at. Only `-` reads stdin. */
export async function readReviewTarget({ flags, prompt }: Invocation, stderr: Output): Promise<ReviewTarget> {
  const { uncommitted, base, commit, title } = flags;
  if (uncommitted) return { uncommitted };
  if (base !== undefined) return { base };
  if (commit !== undefined) return { commit, title };
  return { prompt: (prompt === "-" ? await readPrompt(prompt, stderr, false) : prompt) ?? "" };
}
