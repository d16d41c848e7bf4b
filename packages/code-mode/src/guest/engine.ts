import * as release from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { createMemory } from "./memory.ts";
import { PRELUDE } from "./prelude.ts";

/** What an engine asks of its owner. */
export interface EngineHost {
  /** Serves one request of the prelude. What it throws is thrown in the script. */
  serve(name: string, args: unknown[]): string | undefined;
  /** Asked now and then while code runs. True stops the code. */
  shouldStop(): boolean;
  outOfMemory(limitMb: number): void;
}

/** One QuickJS, for one script. What the script throws comes out of these methods as an error with its stack as text. */
export interface Engine {
  start(source: string, toolNames: readonly string[], host: EngineHost): void;
  /** Calls a hook of the prelude. */
  deliver(hook: "settle" | "fire", json: string): void;
  /** Runs promise jobs until there are none, and returns whether the script has reached its end. */
  advance(): boolean;
  /** Whether the script has used much memory, which only the end of the thread gives back at once. */
  hasGrown(): boolean;
}

const STACK_BYTES = 1024 * 1024;
const STACK_LINES = 12;
const JOBS_PER_BATCH = 1000;

// The package's types describe its CommonJS build, where the default export lies one level deeper.
const variant = release.default as unknown as QuickJSSyncVariant;

/** Makes an engine in a WebAssembly instance of its own. Dropping the engine frees all that its script made. */
export async function createEngine(memoryLimitMb: number): Promise<Engine> {
  let host: EngineHost | undefined;
  let completion: QuickJSHandle;

  const { wasmMemory, hasGrown } = createMemory(memoryLimitMb, () => host?.outOfMemory(memoryLimitMb));
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
  const runtime = quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES, interruptHandler: () => host?.shouldStop() });
  const vm = runtime.newContext();
  const send = vm.newFunction("send", (name, args) => {
    const answer = host?.serve(vm.getString(name), JSON.parse(vm.getString(args)));
    return answer === undefined ? undefined : vm.newString(answer);
  });
  const hooks = vm.callFunction(vm.evalCode(PRELUDE, "prelude").unwrap(), vm.undefined, send).unwrap();

  function thrown(value: QuickJSHandle): Error {
    const described = vm.callMethod(hooks, "describe", [value]);
    if (described.error) return new Error("The script threw a value that cannot be shown.");
    const lines = (JSON.parse(vm.getString(described.value)) as string).trimEnd().split("\n");
    const isFrame = (line: string): boolean => line.startsWith("    at ");
    const frames = lines.filter((line) => isFrame(line) && line.includes("script.js")).slice(0, STACK_LINES);
    return new Error([...lines.filter((line) => !isFrame(line)), ...frames].join("\n"));
  }

  function deliver(hook: string, json: string): void {
    const result = vm.newString(json).consume((argument) => vm.callMethod(hooks, hook, [argument]));
    if (result.error) throw thrown(result.error);
    result.dispose();
  }

  return {
    deliver,
    hasGrown,
    start(source, toolNames, owner) {
      host = owner;
      deliver("define", JSON.stringify(toolNames));
      const result = vm.evalCode(source, "script.js", { type: "module" });
      if (result.error) throw thrown(result.error);
      completion = result.value;
    },
    advance() {
      while (runtime.hasPendingJob() && !host?.shouldStop()) {
        const result = runtime.executePendingJobs(JOBS_PER_BATCH);
        if (result.error) throw thrown(result.error);
      }
      const state = vm.getPromiseState(completion);
      if (state.type === "rejected") throw thrown(state.error);
      if (state.type === "fulfilled" && !host?.shouldStop()) deliver("finish", "");
      return state.type === "fulfilled";
    },
  };
}
