import { visibleWidth } from "@earendil-works/pi-tui";
import type { TokenStatus, Usage } from "@windlass/protocol";
import type { SessionInfo } from "@windlass/sdk";
import type { Style } from "../../text/color.ts";
import { formatCost, formatDuration, formatPath } from "../../text/format.ts";
import { safeLine } from "../../text/safe-text.ts";
import { type Block, row } from "./rows.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

/** How long the spinner shows each frame. */
export const SPINNER_MS = 100;

/** What is going on, and for how long it has been. */
export function spinnerLine(style: Style, activity: string, elapsedMs: number, hint?: string): Block {
  const frame = SPINNER.charAt(Math.floor(elapsedMs / SPINNER_MS) % SPINNER.length);
  const details = [formatDuration(elapsedMs), hint].filter(Boolean).join(" · ");
  return row(`${style.cyan(frame)} ${activity} ${style.dim(`(${details})`)}`);
}

/** The share of the room before compaction that is still free, or undefined when the model states no window. */
export function percentLeft({ remainingTokens, countedTokens }: TokenStatus): number | undefined {
  if (remainingTokens === null) return undefined;
  return remainingTokens > 0 ? Math.round((100 * remainingTokens) / (remainingTokens + countedTokens)) : 0;
}

/** What the footer reports besides the set-up. */
interface Progress {
  readonly context: TokenStatus;
  readonly usage: Usage;
  /** How many commands are running in the background. */
  readonly running: number;
}

/** The model, the sandbox, the context left and the cost. Where it is too wide, the folder and the cost go, and the model is cut. */
export function footer(style: Style, info: SessionInfo, { context, usage, running }: Progress): Block {
  const percent = percentLeft(context);
  const dot = style.dim(" · ");
  const model = style.dim(safeLine(`${info.model} ${info.effort ?? ""}`));
  const sandbox = dot + (info.sandbox === "danger-full-access" ? style.red : style.dim)(info.sandbox);
  const left = percent === undefined ? "" : dot + (percent > 15 ? style.dim : style.yellow)(`${percent}% context left`);
  const background = running > 0 ? dot + style.cyan(`${running} running (/ps)`) : "";
  const cost = formatCost(usage);
  const folder = style.dim(safeLine(formatPath(info.cwd)));
  return (width) => {
    const withCost = sandbox + left + (cost ? dot + style.dim(cost) : "") + background;
    const rest = visibleWidth(model + withCost) + 2 <= width ? withCost : sandbox + left + background;
    const facts = `  ${row(model)(Math.max(8, width - 2 - visibleWidth(rest))).join("")}${rest}`;
    const room = width - visibleWidth(facts + folder);
    return row(room >= 2 ? facts + " ".repeat(room) + folder : facts)(width);
  };
}
