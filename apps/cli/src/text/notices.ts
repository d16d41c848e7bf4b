import type { ErrorInfo } from "@windlass/protocol";
import type { Style } from "./color.ts";
import { safeText } from "./safe-text.ts";

/** The lines that report a failure, and what to do about it. */
export function describeError({ message, hint }: Pick<ErrorInfo, "message" | "hint">, style: Style): string {
  return `${style.bold(style.red("error:"))} ${safeText(message)}\n${hint ? `${safeText(hint)}\n` : ""}`;
}

/** The line that reports a warning. */
export function describeWarning(message: string, style: Style): string {
  return `${style.bold(style.yellow("warning:"))} ${safeText(message)}\n`;
}

/** The line that reports a denied request for approval. */
export function describeDenial(reason: string | undefined, style: Style): string {
  return describeWarning(`A request for approval was denied. ${reason ?? ""}`.trimEnd(), style);
}

/** A provider's id and address, as text that is not yet safe. An id that is only the host is left out. */
export function describeProvider(id: string, baseUrl: string | undefined): string {
  if (!baseUrl) return id;
  return baseUrl.includes(`//${id}/`) ? baseUrl : `${id} (${baseUrl})`;
}
