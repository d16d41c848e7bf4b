/** A name without its case and punctuation. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[\s._-]/g, "");
}

/** The one tool that a name stands for once a leaked control token, a `functions.` prefix and its spelling are ignored. */
export function repairToolName(given: string, names: Iterable<string>): string | undefined {
  const wanted = looseName(given.replace(/<\|.*/s, "").replace(/^(functions|tools)(\.|\/|__)/, ""));
  const [only, other] = [...names].filter((name) => looseName(name) === wanted);
  return other === undefined ? only : undefined;
}
