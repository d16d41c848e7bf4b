import {
  type CodeMode,
  defineFreeformTool,
  qualifiedName,
  type Tool,
  type ToolContext,
  type ToolOutput,
  toolOutput,
  WindlassError,
} from "@windlass/protocol";
import { abortError } from "@windlass/protocol/internal";
import { parseExec, parseWait, type ReportLimits } from "./cells/arguments.ts";
import { Cell } from "./cells/cell.ts";
import { formatReport } from "./cells/format-report.ts";
import { CODE_MODE_CALLS } from "./describe-calls.ts";
import { applyChanges, MAX_DELAY_MS } from "./messages.ts";
import { describeCatalog, describeExec, WAIT_SPEC } from "./prompt/descriptions.ts";

/** The limits of each script. */
export interface CodeModeOptions {
  /** How long a script may compute. Waiting for tools, approvals and timers does not count. The default is 10,000. */
  readonly cpuLimitMs?: number;
  /** The size of a script's memory: 16 to 1,024. The default is 256. */
  readonly memoryLimitMb?: number;
}

type Nested = Parameters<CodeMode["tools"]>[0];

const MAX_RUNNING_CELLS = 8;
/** How long `wait` gives a terminated script's calls to settle. A tool may ignore its signal. */
const TERMINATE_MS = 10_000;

function checked(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new WindlassError("invalid_argument", `${name} cannot be ${value}.`, {
    hint: `Use a whole number from ${min} to ${max}.`,
  });
}

const same = (a: readonly Tool[], b: readonly Tool[]): boolean =>
  a.length === b.length && a.every((tool, at) => tool === b[at]);

/** Makes the `exec` and `wait` tools of one session. No thread starts and no engine loads before the first script. */
export function createCodeMode(options: CodeModeOptions = {}): CodeMode {
  const cpuLimitMs = checked("cpuLimitMs", options.cpuLimitMs ?? 10_000, 1, MAX_DELAY_MS);
  const settings = { memoryLimitMb: checked("memoryLimitMb", options.memoryLimitMb ?? 256, 16, 1024) };
  /** The cells whose end has not been reported yet. */
  const cells = new Map<string, Cell>();
  const store = new Map<string, string>();
  let lastCellId = 0;
  let offered: (Nested & { readonly tools: readonly Tool[] }) | undefined;

  async function report(cellId: string, cell: Cell, limits: ReportLimits, context: ToolContext): Promise<ToolOutput> {
    const startedAt = performance.now();
    const result = await cell.report(limits.yieldMs);
    if (result.outcome) cells.delete(cellId);
    const elapsedMs = performance.now() - startedAt;
    return toolOutput(formatReport(result, { cellId, elapsedMs, maxTokens: limits.maxTokens }, context));
  }

  function createExec({ listed, deferred }: Nested): Tool {
    const tools = new Map([...listed, ...deferred].map((tool) => [qualifiedName(tool.spec), tool]));
    let catalog: string | undefined;
    return defineFreeformTool({
      name: "exec",
      description: describeExec(listed, deferred),
      // A script may change files, so the calls of one response keep their order.
      exclusive: true,
      describe: CODE_MODE_CALLS.exec,
      async execute(source, context) {
        const { source: workerSource } = await import("#worker-source");
        if (context.signal.aborted) throw abortError(context.signal);
        const limits = parseExec(source);
        const running = [...cells].flatMap(([id, cell]) => (cell.running ? id : []));
        if (running.length >= MAX_RUNNING_CELLS) {
          const message = `Too many scripts are running. Wait for or terminate one of the cells ${running.join(", ")}.`;
          throw new WindlassError("tool_failed", message);
        }
        catalog ??= describeCatalog(tools.values());
        const cell: Cell = new Cell({
          script: { source, toolNames: [...tools.keys()], catalog, store },
          tools,
          context,
          workerSource,
          settings,
          cpuLimitMs,
          onStore(changes) {
            applyChanges(store, changes);
            for (const other of cells.values()) if (other !== cell) other.post({ type: "store", changes });
          },
        });
        const cellId = String(++lastCellId);
        cells.set(cellId, cell);
        return report(cellId, cell, limits, context);
      },
    });
  }

  const wait: Tool = {
    spec: WAIT_SPEC,
    describe: CODE_MODE_CALLS.wait,
    async run(input, context) {
      const { cellId, terminate, ...limits } = parseWait(input);
      const cell = cells.get(cellId);
      if (!cell) {
        const open = [...cells.keys()].join(", ") || "none";
        throw new WindlassError("tool_failed", `Cell ${cellId} has ended or never existed. Open cells: ${open}.`);
      }
      if (terminate) void cell.terminate();
      return report(cellId, cell, terminate ? { ...limits, yieldMs: TERMINATE_MS } : limits, context);
    },
  };

  async function endCells(): Promise<undefined> {
    await Promise.all([...cells.values()].map((cell) => cell.terminate()));
    cells.clear();
  }

  return {
    tools(nested) {
      if (!offered || !same(offered.listed, nested.listed) || !same(offered.deferred, nested.deferred)) {
        offered = { ...nested, tools: [createExec(nested), wait] };
      }
      return offered.tools;
    },
    endTurn: endCells,
    close: endCells,
  };
}
