import { EvalFlags, JSException, type JSValueHandle, MAX_STACK_SIZE, QuickJS } from "quickjs-wasi";
import wasmBytes from "quickjs-wasi/quickjs.wasm";
import { PRELUDE } from "./prelude.ts";

/** What an engine asks of its owner. */
export interface EngineHost {
  /** Serves one request of the prelude. What it throws is thrown in the script. */
  serve(name: string, args: unknown[]): string | undefined;
  /** Asked now and then while code runs. True stops the code. */
  shouldStop(): boolean;
}

/** One QuickJS, for one script. */
export interface Engine {
  start(source: string, toolNames: readonly string[], host: EngineHost): void;
  /** Calls a hook of the prelude. */
  deliver(hook: "settle" | "fire", json: string): void;
  /** Runs promise jobs until there are none, and returns whether the script has reached its end. */
  advance(): boolean;
  /** The text, with the script's stack, of an error that one of the methods above threw. */
  explain(error: unknown): string;
  /** The errors of promises that the script has neither awaited nor caught, or undefined when there are none. */
  unhandledErrors(): string | undefined;
  /** Whether the script has used much memory, which only the end of the thread gives back at once. */
  hasGrown(): boolean;
}

// Node's types leave this global out.
declare const WebAssembly: { compile(bytes: Uint8Array): Promise<object> };

const MIB = 1024 * 1024;
const SMALL_MEMORY_BYTES = 16 * MIB;
const STACK_LINES = 12;
const ERRORS_SHOWN = 5;
const JOBS_PER_BATCH = 1000;
const FULFILLED = 1;

const compiled = WebAssembly.compile(wasmBytes);

/** Makes an engine in a WebAssembly instance of its own. Dropping the engine frees all that its script made. */
export async function createEngine(memoryLimitMb: number): Promise<Engine> {
  let host: EngineHost | undefined;
  let completion: JSValueHandle;
  /** The rejections that nothing has handled, by the promise's address. Holding a promise keeps its address unique. */
  const unhandled = new Map<number, readonly [promise: JSValueHandle, reason: JSValueHandle]>();

  const vm = await QuickJS.create({
    wasm: await compiled,
    memoryLimit: memoryLimitMb * MIB,
    maxStackSize: MAX_STACK_SIZE,
    interruptHandler: () => host?.shouldStop() ?? false,
    onUnhandledRejection(promise: JSValueHandle, reason: JSValueHandle, isHandled: boolean) {
      for (const handle of unhandled.get(promise.identity) ?? []) handle.dispose();
      if (isHandled) unhandled.delete(promise.identity);
      else unhandled.set(promise.identity, [promise.dup(), reason.dup()]);
    },
  });
  const send = vm.newFunction("send", (name, args) => {
    const answer = host?.serve(name.toString(), JSON.parse(args.toString()));
    return answer === undefined ? vm.undefined : vm.newString(answer);
  });
  const hooks = vm.callFunction(vm.evalCode(PRELUDE, "prelude"), vm.undefined, send);

  function callHook(hook: string, argument: JSValueHandle): JSValueHandle {
    return hooks.getProp(hook).consume((method) => vm.callFunction(method, hooks, argument));
  }

  function deliver(hook: string, json: string): void {
    vm.newString(json).consume((argument) => callHook(hook, argument).dispose());
  }

  function describe(value: JSValueHandle): string {
    try {
      const lines = callHook("describe", value).toString().trimEnd().split("\n");
      const isFrame = (line: string): boolean => line.startsWith("    at ");
      const frames = lines.filter((line) => isFrame(line) && line.includes("script.js")).slice(0, STACK_LINES);
      return [...lines.filter((line) => !isFrame(line)), ...frames].join("\n");
    } catch (error) {
      return outOfMemory(error) ?? "The script threw a value that cannot be shown.";
    }
  }

  function outOfMemory(error: unknown): string | undefined {
    // With no room left even for an error, QuickJS throws null.
    const thrownNull = error instanceof JSException && error.handle.isNull;
    const exhausted = thrownNull
      ? vm.getLinearMemorySize() >= memoryLimitMb * MIB
      : /^InternalError: out of memory|^Error: .*malloc/.test(String(error));
    return exhausted ? `The script ran out of memory: it may use ${memoryLimitMb} MiB.` : undefined;
  }

  return {
    deliver,
    hasGrown: () => vm.getLinearMemorySize() > SMALL_MEMORY_BYTES,
    start(source, toolNames, owner) {
      host = owner;
      deliver("define", JSON.stringify(toolNames));
      completion = vm.evalCode(source, "script.js", EvalFlags.TYPE_MODULE);
    },
    advance() {
      while (vm.hasPendingJob() && !host?.shouldStop()) vm.executePendingJobs(JOBS_PER_BATCH);
      const [, reason] = unhandled.get(completion.identity) ?? [];
      if (reason) throw new JSException(reason);
      return completion.promiseState === FULFILLED;
    },
    explain: (error) => outOfMemory(error) ?? (error instanceof JSException ? describe(error.handle) : String(error)),
    unhandledErrors() {
      const texts = [...unhandled.values()].slice(0, ERRORS_SHOWN).map(([, reason]) => describe(reason));
      return texts.map((text) => `Nothing awaited or caught this error: ${text}`).join("\n") || undefined;
    },
  };
}
