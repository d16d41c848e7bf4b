import { WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { errorCode } from "../files/file-system.ts";

const SHORTAGE =
  /\b(EMFILE|ENFILE|EAGAIN|ENOMEM)\b|too many open files|cannot allocate memory|temporarily unavailable/i;

/** The error for a machine on which no sandbox can start. Commands then need approval. */
export function unavailable(cause: string, hint: string): WindlassError {
  return new WindlassError("sandbox_unavailable", `The sandbox cannot start: ${cause.trim().replace(/\.$/, "")}.`, {
    hint,
  });
}

/** The error for a shortage that will pass. It is no reason to offer to run a command outside the sandbox. */
export function outOfResources(cause: string): WindlassError {
  const message = `The host has run out of descriptors, processes or memory (${cause.trim()}). Try again shortly.`;
  return new WindlassError("tool_failed", message, { retryable: true });
}

/** Tells a failure that may pass from a sandbox that this machine does not allow. */
export function startFailure(error: unknown, hint: string): WindlassError {
  if (error instanceof WindlassError) return error;
  const cause = errorMessage(error);
  if (SHORTAGE.test(cause)) return outOfResources(cause);
  // A system call of this process failed, so this does not show whether the sandbox's programs work.
  if (errorCode(error))
    return new WindlassError("tool_failed", `The sandbox could not be set up: ${cause}`, { retryable: true });
  return unavailable(cause, hint);
}
