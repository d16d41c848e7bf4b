import type { CallDescription } from "@windlass/protocol";
import { plainCommands } from "./read-script.ts";

/** A program that only looks at files. */
interface Viewer {
  readonly kind: "read" | "list" | "search";
  /** The options whose value is the next word. */
  readonly valued?: RegExp;
  /** The options that write a file, run a program, or never end. */
  readonly refused?: RegExp;
}

const HEAD: Viewer = { kind: "read", valued: /^-[nc]$/, refused: /^(-\w*[fF]|--f)/ };
const GREP: Viewer = {
  kind: "search",
  valued: /^(-[ABCfgmMtT]|--(glob|iglob|type|type-not|include|exclude|exclude-dir|max-count|context|color|sort))$/,
  refused: /^--(pre|hostname-bin)(=|$)/,
};
const VIEWERS = new Map<string, Viewer>([
  ["cat", { kind: "read" }],
  ["nl", { kind: "read", valued: /^-[bnsw]$/ }],
  ["wc", { kind: "read" }],
  ["head", HEAD],
  ["tail", HEAD],
  ["sed", { kind: "read", refused: /^-(?!n$)/ }],
  ["ls", { kind: "list" }],
  ["find", { kind: "list", refused: /^-(exec|ok|delete|fprint|fls)/ }],
  ["git ls-files", { kind: "list" }],
  ["grep", GREP],
  ["rg", GREP],
  ["git grep", { ...GREP, refused: /^(-\w*O|--op)/ }],
]);

/** How a listing or a search is named among files that are read. */
const AS_READ: Readonly<Record<string, string>> = { list: "the names in ", search: "the matches for " };

/** A `sed` script that prints ranges of lines. */
const LINE_RANGES = /^(\d+(,(\d+|\$))?p;?)+$/;

/** What one command looks at. It is undefined when the command may do more than look. */
function describeOne(
  words: readonly string[],
): Required<Pick<CallDescription, "kind" | "subject" | "paths">> | undefined {
  const length = words[0] === "git" ? 2 : 1;
  const program = words.slice(0, length).join(" ");
  const args = words.slice(length);
  const viewer = VIEWERS.get(program);
  if (!viewer || args.some((arg) => viewer.refused?.test(arg))) return undefined;
  const firstOption = args.findIndex((arg) => /^[-(!]/.test(arg));
  const paths = args.filter((arg, at) =>
    program === "find"
      ? firstOption < 0 || at < firstOption
      : arg[0] !== "-" && !viewer.valued?.test(args[at - 1] ?? ""),
  );
  if (program === "sed" && !LINE_RANGES.test(paths.shift() ?? "")) return undefined;
  const kind = program === "rg" && args.includes("--files") ? "list" : viewer.kind;
  if (kind !== "search") return { kind, subject: paths.join(", ") || (kind === "list" ? "." : ""), paths };
  const pattern = paths.shift() ?? "";
  return { kind, subject: paths.length > 0 ? `${pattern} in ${paths.join(", ")}` : pattern, paths };
}

/**
 * Describes a script that only reads, lists or searches files, such as `sed -n 1,80p a.ts` or `rg foo | head`. Any
 * other script gives undefined. This is for display: it grants nothing.
 */
export function describeScript(script: string): CallDescription | undefined {
  const parts = plainCommands(script)?.map(describeOne);
  if (!parts?.every((part) => part !== undefined)) return undefined;
  // A command with no subject only shapes the output of the one before it.
  const named = parts.filter(({ subject }) => subject !== "");
  const [first] = named;
  if (!first) return undefined;
  const paths = [...new Set(named.flatMap((part) => part.paths))];
  const isMixed = named.some(({ kind }) => kind !== first.kind);
  const subjects = named.map(({ kind, subject }) => (isMixed ? (AS_READ[kind] ?? "") : "") + subject);
  return { kind: isMixed ? "read" : first.kind, subject: [...new Set(subjects)].join(", "), paths };
}
