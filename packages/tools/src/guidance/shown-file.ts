/** The key of the context section that shows a small model the workspace. */
export const BRIEFING_KEY = "workspace";

/** A file's whole text, as that section shows it. */
export function shownFile(path: string, text: string): string {
  return `<file path=${JSON.stringify(path)}>\n${text}</file>`;
}

/** Whether a briefing shows exactly this text for a file with this base name. */
export function showsFile(briefing: string, name: string, text: string): boolean {
  return briefing.includes(shownFile(name, text).slice('<file path="'.length));
}
