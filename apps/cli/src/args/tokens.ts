import { parseArgs } from "node:util";
import { didYouMean } from "@windlass/protocol/internal";
import { FLAGS, type Flag, type FlagName, type Flags, REFUSED_FLAGS } from "./flags.ts";
import { usageError } from "./values.ts";

/** A command line, split up before its command is known. */
export interface Tokens {
  readonly flags: Flags;
  /** The other arguments before `--`. The first few may name a command. */
  readonly words: readonly string[];
  /** The arguments after `--`. */
  readonly literals: readonly string[];
}

const BY_LONG_NAME = new Map(
  (Object.entries(FLAGS) as [FlagName, Flag][]).flatMap(([name, flag]) =>
    [name, ...(flag.alias ? [flag.alias] : [])].map((long) => [long, { name, flag }] as const),
  ),
);

const OPTIONS = Object.fromEntries(
  [...BY_LONG_NAME].map(([long, { flag }]) => [
    long,
    { type: flag.value ? "string" : "boolean", ...(flag.short && { short: flag.short }) } as const,
  ]),
);

function unknownFlag(typed: string, argument: string): Error {
  if (/^[^=]*\s/.test(argument)) {
    return usageError(`"${argument}" is not a flag.`, "Put -- before a prompt that starts with a dash.");
  }
  const instead = REFUSED_FLAGS[typed];
  if (instead) return usageError(`${typed} is not supported.`, instead);
  const known = [...BY_LONG_NAME.keys()].map((long) => `--${long}`);
  const longer = known.find((flag) => flag.startsWith(typed));
  const hint = longer ? `Did you mean "${longer}"?` : didYouMean(typed, known);
  return usageError(`There is no flag ${typed}.`, hint ?? "--help lists the flags.");
}

/** Reads the flags wherever they stand, and checks their values. */
export function readTokens(args: readonly string[]): Tokens {
  const { tokens } = parseArgs({ args: [...args], options: OPTIONS, strict: false, tokens: true });
  const flags: Partial<Record<FlagName, unknown>> = {};
  const words: string[] = [];
  const literals: string[] = [];
  let rest = words;
  for (const token of tokens) {
    if (token.kind === "positional") rest.push(token.value);
    else if (token.kind === "option-terminator") rest = literals;
    else {
      const { rawName, value, inlineValue } = token;
      const known = BY_LONG_NAME.get(token.name);
      if (!known) throw unknownFlag(rawName, args[token.index] ?? "");
      const { name, flag } = known;
      rest = words;
      if (!flag.value) {
        if (value !== undefined) throw usageError(`${rawName} takes no value.`);
        flags[name] = true;
        continue;
      }
      // `-m=x` means `-m x`, but parseArgs leaves the sign in the value.
      const text = inlineValue && !rawName.startsWith("--") ? value?.replace(/^=/, "") : value;
      if (!text || (!inlineValue && /^-\D/.test(text))) throw usageError(`${rawName} needs a value: ${flag.value}.`);
      if (flag.repeats) {
        flags[name] ??= [];
        const values = flags[name] as string[];
        values.push(text);
        if (flag.value.endsWith("...") && !inlineValue) rest = values;
      } else flags[name] = flag.read ? flag.read(text, rawName) : text;
    }
  }
  return { flags: flags as Flags, words, literals };
}
