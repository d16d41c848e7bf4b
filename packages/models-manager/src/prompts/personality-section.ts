/** Removes the first `# Personality` section, up to the next top-level heading or the end. */
export function withoutPersonalitySection(template: string): string {
  const lines = template.split(/(?<=\n)/);
  const start = lines.findIndex((line) => /^# Personality(\r?\n)?$/.test(line));
  if (start === -1) return template;
  const end = lines.findIndex((line, at) => at > start && /^#([ \t]|\r?\n|$)/.test(line));
  return lines.toSpliced(start, (end === -1 ? lines.length : end) - start).join("");
}
