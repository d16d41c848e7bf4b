// Helpers that the Windlass packages share. They are not public API, and can change in any release.

export { hasImage, isOutputItem } from "./conversation/items.ts";
export { abortError, errorMessage, toWindlassError, withDetails } from "./errors.ts";
export { asCount, asObject, asObjects, asText, defined, isObject, type JsonObject, parseJson } from "./json.ts";
export { freeformObstacle, parallelObstacle } from "./model/capabilities.ts";
export { PERSONALITY_PLACEHOLDER } from "./model/instructions.ts";
export { finalError, pause, retryDelay, retryPolicy } from "./model/retry.ts";
export { addressBits, isInSubnet } from "./network/address.ts";
export { proxyFor } from "./network/proxy.ts";
export { editDistance } from "./text/edit-distance.ts";
export { checkChoice, didYouMean, nearest } from "./text/nearest.ts";
export { isSecretName, secretsIn, withoutUrlPassword } from "./text/secret-names.ts";
export { MASKED } from "./text/secrets.ts";
export { approxTokens, BYTES_PER_TOKEN, budgetBytes, continuesCharacter } from "./text/truncate.ts";
export { type ObjectSchema, objectSchema, readArguments } from "./tools/arguments.ts";
export { callSummary, describeCall, textArgument } from "./tools/describe.ts";
export { compileSchema, describeIssues, type SchemaCheck, toJsonSchema } from "./tools/schema.ts";
export { specName } from "./tools/spec.ts";
export { createQueue, MAX_TIMER_MS, now, type Queue, untilAborted } from "./waiting.ts";
export {
  chooseCacheKey,
  chooseEffort,
  chooseOutputLimit,
  chooseOutputSchema,
  chooseParallelCalls,
  chooseServiceTier,
  chooseSummary,
  chooseToolChoice,
  chooseVerbosity,
  gated,
  reasoningObstacle,
} from "./wire/choices.ts";
export { type Choice, type Decide, decideInto, leftOut, sizeDecision, spelt } from "./wire/decisions.ts";
export { DeltaJoiner, type TextRun } from "./wire/delta-joiner.ts";
export { raiseCall } from "./wire/lower-tools.ts";
export { continuesFrom, isOwn, Lowering } from "./wire/lowering.ts";
export { MAX_DELTA_LENGTH, matchDelta, PLAIN, TEXT } from "./wire/match-delta.ts";
export { stableHash } from "./wire/names.ts";
export {
  incompleteError,
  malformedError,
  outputLimitError,
  signedByClaude,
  statedCost,
  unhandledWarning,
} from "./wire/outcome.ts";
