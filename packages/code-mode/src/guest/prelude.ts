/**
 * Runs inside QuickJS before the script, and defines its globals. It evaluates to a function that takes the one host
 * function and returns the hooks that the host calls. Only JSON text crosses, so a script never holds a host object.
 */
export const PRELUDE = `(send) => {
  "use strict";
  const { parse, stringify } = JSON;
  function host(name, first = null, second = null, third = null) {
    try {
      return send(name, "[" + stringify(first) + "," + stringify(second) + "," + stringify(third) + "]");
    } catch (error) {
      // A new error has the script's stack instead of the host's.
      throw Object.assign(new Error(error.message), { name: error.name });
    }
  }
  const show = (value) =>
    typeof value === "string" || value instanceof Error || typeof value === "bigint"
      ? String(value)
      : (stringify(value) ?? String(value));

  // Calls past the first few wait here, where the script's own memory limit bounds them.
  const MAX_RUNNING_CALLS = 32;
  const calls = new Map();
  let lastCall = 0, lastSent = 0, running = 0;
  function sendCalls() {
    while (running < MAX_RUNNING_CALLS && lastSent < lastCall) {
      const call = calls.get(++lastSent);
      try {
        host("call", lastSent, call.name, call.json);
        running++;
      } catch (error) {
        calls.delete(lastSent);
        call.reject(error.message);
      }
      call.json = undefined;
    }
  }
  const caller = (name) => (input = {}) =>
    new Promise((resolve, reject) => {
      const json = stringify(input) ?? "{}";
      calls.set(++lastCall, { name, json, resolve, reject });
      sendCalls();
    });
  // The host answers an unknown name with the valid ones.
  const tools = Object.create(new Proxy({}, {
    get: (base, name) =>
      typeof name === "symbol" || name in base || name === "then" || name === "toJSON" ? base[name] : caller(name),
  }));

  const timers = new Map();
  let lastTimer = 0, catalog;
  Object.defineProperty(globalThis, "ALL_TOOLS", { get: () => (catalog ??= parse(host("catalog"))) });
  Object.assign(globalThis, {
    tools,
    text: (value) => void host("text", show(value)),
    image(value) {
      const block = value?.type === "image" && value.data && "data:" + value.mimeType + ";base64," + value.data;
      host("image", String(block || (value?.image_url ?? value)));
    },
    store: (key, value) => void host("store", String(key), stringify(value)),
    load(key) {
      const json = host("load", String(key));
      return json === undefined ? undefined : parse(json);
    },
    yield_control: () => void host("yield"),
    exit: () => void host("exit"),
    setTimeout(callback, delay, ...args) {
      if (typeof callback !== "function") throw new TypeError("setTimeout needs a function.");
      host("setTimer", ++lastTimer, Number(delay) || 0);
      timers.set(lastTimer, () => callback(...args));
      return lastTimer;
    },
    clearTimeout(id) {
      if (timers.delete(id)) host("clearTimer", id);
    },
  });

  return {
    define(json) {
      for (const name of parse(json)) Object.defineProperty(tools, name, { value: caller(name), enumerable: true });
    },
    settle(json) {
      const [id, ok, value] = parse(json);
      const call = calls.get(id);
      calls.delete(id);
      running--;
      sendCalls();
      (ok ? call.resolve : call.reject)(value);
    },
    fire(json) {
      const id = parse(json), callback = timers.get(id);
      timers.delete(id);
      callback();
    },
    describe: (error) => (error instanceof Error ? error + "\\n" + (error.stack ?? "") : show(error)),
  };
}`;
