import type { Citation, ErrorInfo, PlanStep, WebSearchItem } from "@windlass/protocol";
import type { Style } from "../../text/color.ts";
import { plural } from "../../text/format.ts";
import { type Block, gap, hang, head, prose, stack } from "./rows.ts";

/** What the user sent. A long paste is shortened. */
export function userMessage(style: Style, text: string, images = 0): Block {
  const body = head(prose(text, style.bold), 30, style.dim);
  return stack(
    gap,
    hang(style.cyan("› "), stack(body, images > 0 && prose(`[${plural(images, "image")}]`, style.dim))),
  );
}

/** A remark from Windlass itself. */
export function notice(style: Style, text: string): Block {
  return stack(gap, hang(style.dim("· "), prose(text, style.dim)));
}

/** Something that went wrong without ending the turn. */
export function warning(style: Style, text: string): Block {
  return stack(gap, hang(style.yellow("! "), prose(text, style.yellow)));
}

/** A failure, and what to do about it. */
export function failure(style: Style, { message, hint }: Pick<ErrorInfo, "message" | "hint">): Block {
  return stack(gap, hang(style.red("✗ "), stack(prose(message, style.red), hint !== undefined && prose(hint))));
}

/** A search that the provider ran, or a page that it opened. */
export function webSearch(style: Style, { query, action }: Pick<WebSearchItem, "query" | "action">): Block {
  const subject = query ?? (typeof action?.url === "string" ? action.url : "");
  return stack(gap, hang(`${style.green("•")} ${style.bold("Searched the web")} `, prose(subject)));
}

/** The sources of an answer, each once. */
export function sources(style: Style, citations: readonly Citation[]): Block {
  const unique = [...new Map(citations.map((citation) => [citation.url, citation])).values()];
  const entries = unique.map(({ url, title }, index) =>
    hang(style.dim(`  [${index + 1}] `), stack(!!title && prose(title), prose(url, style.dim))),
  );
  return stack(unique.length > 0 && gap, ...entries);
}

/** The steps of a plan, as a check list. */
export function planSteps(style: Style, plan: readonly PlanStep[], explanation?: string): Block {
  const marks = {
    completed: [style.green("✓ "), style.dim],
    in_progress: [style.cyan("▸ "), style.bold],
    pending: [style.dim("○ "), String],
  } as const;
  const steps = plan.map(({ step, status }) => hang(marks[status][0], prose(step, marks[status][1])));
  return stack(!!explanation && prose(explanation, style.dim), ...steps);
}
