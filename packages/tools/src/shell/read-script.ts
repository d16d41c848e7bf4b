import { type Command, type ParsedScript, parse, type Redirection, type SyntaxNode } from "unbash";
import { literal } from "./words.ts";

/** One program with its arguments. A word is undefined where only the shell can know its value. */
export interface SimpleCommand {
  readonly words: readonly (string | undefined)[];
  /** The text of its here-documents and here-strings. */
  readonly stdin: readonly string[];
}

/** What a shell script would run. */
export interface ScriptParts {
  /** Every command, also those inside loops, functions and substitutions. */
  readonly commands: readonly SimpleCommand[];
  /**
   * Whether the script does nothing besides those commands, with exactly those words: they are joined only by `;`,
   * `&&`, `||` and pipes, and nothing is assigned, expanded, sent to the background or redirected to a file.
   */
  readonly isPlain: boolean;
}

const PLAIN_NODE = /^(Script|Statement|AndOr|Pipeline|Command|Word|Literal|(Single|Double)Quoted|FileDescriptor)$/;

/** Only `2>&1`, `>/dev/null` and their like touch no file. */
function isHarmless(redirect: Redirection): boolean {
  if (redirect.type !== "Redirect") return false;
  const target = literal(redirect.target);
  return target === "/dev/null" || (redirect.operator === ">&" && (target === "1" || target === "2"));
}

function isPlainNode(node: SyntaxNode): boolean {
  if (node.type === "Redirect") return isHarmless(node);
  if (node.type === "Statement" && node.background) return false;
  // An unquoted `=` at the start of a word is a path look-up in zsh.
  if (node.type === "Word" && /^(~|=\w)/.test(node.text)) return false;
  return PLAIN_NODE.test(node.type);
}

function simpleCommand({ name, args, redirects }: Command): SimpleCommand {
  const stdin = redirects.flatMap((redirect) => {
    if (redirect.type === "HereDoc") return redirect.body.text;
    return (redirect.type === "HereString" && redirect.target?.value) || [];
  });
  return { words: name ? [name, ...args].map(literal) : [], stdin };
}

/** Takes a script apart. The result is undefined when it is not valid shell, or too deeply nested to read. */
export function readScript(script: string): ScriptParts | undefined {
  const commands: SimpleCommand[] = [];
  let isPlain = true;
  let isValid = true;
  // The parser's nodes compute their children on demand, and their JSON form is what lists them all.
  function visit(this: Record<string, unknown>, key: string, json: unknown): unknown {
    const node = this[key] as SyntaxNode | undefined;
    if (key === "text" || typeof node?.type !== "string") return key === "text" ? undefined : json;
    if ((node as ParsedScript).errors?.length || ("script" in node && !node.script)) isValid = false;
    if (node.type === "Command") commands.push(simpleCommand(node));
    isPlain &&= isPlainNode(node);
    return json;
  }
  try {
    JSON.stringify(parse(script), visit);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return isValid ? { commands, isPlain } : undefined;
}

/** The words of each command of a {@link ScriptParts.isPlain | plain} script. Any other script gives undefined. */
export function plainCommands(script: string): (readonly string[])[] | undefined {
  const parts = readScript(script);
  return parts?.isPlain ? parts.commands.map(({ words }) => words as readonly string[]) : undefined;
}
