import { sep } from "node:path";
import type { Usage } from "@windlass/protocol";

/** A count with commas, as in `12,400`. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A count and its noun, as in `2 lines`. */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** What some tokens cost, as in `$1.25`, or `~$0.0123` for an estimate. It is undefined when no price is known. */
export function formatCost({ cost, costEstimated }: Usage): string | undefined {
  return cost === undefined ? undefined : `${costEstimated ? "~" : ""}$${cost.toFixed(cost < 1 ? 4 : 2)}`;
}

/** A span of time, as in `8s`, `2m 05s` or `1h 02m`. */
export function formatDuration(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  if (seconds < 60) return `${seconds}s`;
  const [count, large, small] = seconds < 3600 ? [seconds, "m", "s"] : [Math.floor(seconds / 60), "h", "m"];
  return `${Math.floor(count / 60)}${large} ${String(count % 60).padStart(2, "0")}${small}`;
}

/** How long ago something was, in its largest unit. */
export function formatAge(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return `${minutes < 1440 ? plural(Math.floor(minutes / 60), "hour") : plural(Math.floor(minutes / 1440), "day")} ago`;
}

/** A path with the user's home as `~`. */
export function formatPath(path: string): string {
  const home = process.env.HOME;
  return home && (path === home || path.startsWith(home + sep)) ? `~${path.slice(home.length)}` : path;
}

/** A word as it is typed in a shell. */
export function shellWord(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
