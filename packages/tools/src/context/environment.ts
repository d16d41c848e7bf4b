function escapeText(text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/\p{Cc}/gu, (character) => `&#${character.charCodeAt(0)};`);
}

/** Where and when the model is working. The zone is an offset, since naming it would load Intl. */
export function environmentContext(cwd: string, shell: string, now: Date): string {
  const offsetMs = -now.getTimezoneOffset() * 60_000;
  const offset = `${offsetMs < 0 ? "-" : "+"}${new Date(Math.abs(offsetMs)).toISOString().slice(11, 16)}`;
  const fields = {
    cwd,
    shell,
    current_date: new Date(now.getTime() + offsetMs).toISOString().slice(0, 10),
    timezone: offsetMs === 0 ? "UTC" : `UTC${offset}`,
  };
  const lines = Object.entries(fields).map(([name, value]) => `<${name}>${escapeText(value)}</${name}>\n`);
  return `<environment_context>\n${lines.join("")}</environment_context>`;
}
