/** The values of `--color`. */
export const COLOR_MODES = ["auto", "always", "never"] as const;

/** One of {@link COLOR_MODES}. */
export type ColorMode = (typeof COLOR_MODES)[number];

/** Whether to colour a stream. `--color` beats `NO_COLOR`, which beats `FORCE_COLOR`, which beats the terminal. */
export function wantsColor(mode: ColorMode, isTerminal: boolean, env: NodeJS.ProcessEnv): boolean {
  if (mode !== "auto") return mode === "always";
  if (env.NO_COLOR) return false;
  if (env.FORCE_COLOR) return env.FORCE_COLOR !== "0" && env.FORCE_COLOR !== "false";
  return isTerminal && env.TERM !== "dumb";
}

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  inverse: [7, 27],
  strikethrough: [9, 29],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  blue: [34, 39],
  magenta: [35, 39],
  cyan: [36, 39],
} as const;

/** Functions that style text which is already safe. */
export type Style = Readonly<Record<keyof typeof CODES, (text: string) => string>>;

/** Styles that nest. Without colour, each returns its text as it is. */
export function createStyle(color: boolean): Style {
  const entries = Object.entries(CODES).map(([name, [on, off]]) => {
    const open = `\x1b[${on}m`;
    const close = `\x1b[${off}m`;
    return [
      name,
      (text: string): string => (color && text ? open + text.replaceAll(close, close + open) + close : text),
    ];
  });
  return Object.fromEntries(entries) as Style;
}
