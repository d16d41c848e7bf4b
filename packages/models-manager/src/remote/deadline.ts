import { WindlassError } from "@windlass/protocol";
import { abortError, untilAborted } from "@windlass/protocol/internal";

/** What a source's method is given. */
export interface LookupContext {
  readonly signal: AbortSignal;
  /** Says that the server is loading the model, which earns the look-up more time. */
  readonly onLoading: () => void;
}

const LOADING_TIMEOUT_MS = 150_000;

/** Runs a look-up, and rejects at the deadline or on `signal` even if the look-up ignores its own signal. */
export async function withDeadline<T>(
  timeoutMs: number,
  signal: AbortSignal | undefined,
  lookUp: (context: LookupContext) => Promise<T>,
): Promise<T> {
  if (signal?.aborted) throw abortError(signal);
  const controller = new AbortController();
  const cancel = (): void => controller.abort(signal?.reason);
  const expireIn = (ms: number): NodeJS.Timeout =>
    setTimeout(() => controller.abort(new WindlassError("timeout", `No answer came within ${ms / 1000} s.`)), ms);
  let timer: NodeJS.Timeout | undefined = expireIn(timeoutMs);
  function onLoading(): void {
    if (!timer) return;
    clearTimeout(timer);
    timer = expireIn(LOADING_TIMEOUT_MS);
  }
  signal?.addEventListener("abort", cancel);
  try {
    return await untilAborted(lookUp({ signal: controller.signal, onLoading }), controller.signal);
  } finally {
    clearTimeout(timer);
    timer = undefined;
    signal?.removeEventListener("abort", cancel);
  }
}
