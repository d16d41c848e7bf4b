/** The key of the context section that shows a small model the workspace. */
export const BRIEFING_KEY = "workspace";

/** A file's whole text, as that section shows it. The fence is longer than any in the text. */
export function shownFile(path: string, text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${path}\n${fence}\n${text.replace(/\n?$/, "\n")}${fence}`;
}
