import { toWindlassError } from "@windlass/protocol/internal";
import { helpText } from "./args/help.ts";
import { type Invocation, parseInvocation } from "./args/parse.ts";
import { exitTasks } from "./io/exit-tasks.ts";
import { createIo, type Io } from "./io/io.ts";
import { describeError, describeWarning } from "./text/notices.ts";
import { VERSION } from "./version.ts";

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;

async function dispatch(invocation: Invocation, io: Io): Promise<number> {
  const { command, flags } = invocation;
  if (flags.help) {
    io.stdout.write(helpText(command, io.stdout.style));
    return 0;
  }
  if (flags.version) {
    io.stdout.write(`windlass ${VERSION}\n`);
    return 0;
  }
  switch (command) {
    case "exec":
    case "exec resume":
    case "exec fork":
    case "exec review":
    case "review":
      return (await import("./exec/exec.ts")).exec(invocation, io);
    case "":
    case "resume":
      return (await import("./converse.ts")).converse(invocation, io);
    case "mcp login":
    case "mcp logout":
      return (await import("./mcp-login.ts")).mcpLogin(invocation, io);
    case "acp":
      return (await import("./acp/acp.ts")).acp(invocation, io);
    case "undo":
      return (await import("./undo.ts")).undo(invocation, io);
    case "demo":
      return (await import("./demo/demo.ts")).demo(io);
    default:
      return (await import("./inspect/inspect.ts")).inspect(command, invocation, io);
  }
}

/** Runs one command line, and gives its exit code once all output has been written. */
export async function run(args: readonly string[]): Promise<number> {
  let invocation: Invocation;
  try {
    invocation = parseInvocation(args);
  } catch (error) {
    return fail(createIo("auto"), error, EXIT_USAGE);
  }
  const io = createIo(invocation.flags.color ?? "auto");
  const outcome = dispatch(invocation, io).finally(async () => {
    for (const task of exitTasks) {
      const warning = await task();
      if (warning) io.stderr.write(describeWarning(warning, io.stderr.style));
    }
  });
  return outcome.then(io.finish, (error: unknown) => fail(io, error, EXIT_FAILED));
}

function fail(io: Io, error: unknown, code: number): Promise<number> {
  if (!io.isBroken) io.stderr.write(describeError(toWindlassError(error), io.stderr.style));
  return io.finish(code);
}
