const READERS = new RegExp(
  `^(?:${[
    "(?:cat|cd|cut|df|diff|du|echo|false|grep|head|ls|nl|printf|pwd|rg|seq|sleep|stat|tail|tr|true|wc|which)(?: .*)?",
    "git (?:blame|diff|grep|log|ls-files|rev-parse|show|status)(?: .*)?",
    String.raw`sed -n [\d,$]+p(?: [^-\s]\S*)*`,
    "sort(?: -[hnru]+)*",
    "find(?: .*)?",
  ].join("|")})$`,
);
/** The options with which one of those programs writes a file or runs another program. */
const WRITING_OPTIONS = /\s-(?:-output|-pre|-open|-ext-diff|O|exec|ok|delete|fprint|fls)/;
/** Quoted text, an escaped character, or something outside them that the shell acts on. */
const TOKEN =
  /'[^']*'|"(?:[^"\\$`]|\\.|\$(?=["|)]))*"|\\.|2>&1|[12]?> ?\/dev\/null(?![^\s;&|])|[;&|\n]+|["'$`<>(){}#]/gs;

/**
 * Whether a script plainly changes no file, so that it needs no snapshot. It is no guard: a wrong "yes" only leaves a
 * change that cannot be undone. Anything in doubt is a "no".
 */
export function onlyReads(script: string): boolean {
  let isPlain = true;
  const lines = script.replace(TOKEN, (token) => {
    if (/^[;&|\n]/.test(token)) return "\n";
    if (token.length === 1) isPlain = false;
    return /^["'\\]/.test(token) ? token.replace(/["'\\]/g, "").replace(/\s/g, "_") : "";
  });
  const commands = lines.split("\n").map((line) => line.trim().replace(/\s+/g, " "));
  return (
    isPlain && !WRITING_OPTIONS.test(lines) && commands.every((command) => command === "" || READERS.test(command))
  );
}
