// Prints the heap after each 2,000 of 10,000 turns, in stored sessions of 10 turns that are closed. Needs --expose-gc.
import { openSession } from "../../packages/sdk/dist/index.js";
import { startScriptedServer } from "../../packages/sdk/dist/testing/index.js";

const plan = { calls: [{ name: "update_plan", arguments: { plan: [] } }] };
const server = await startScriptedServer((_, index) => (index % 2 ? "Done." : plan), { record: false });
const sizes = [];
for (let turns = 10; turns <= 10_000; turns += 10) {
  const session = await openSession({ baseUrl: server.baseUrl, model: "gpt-5.5", home: process.argv[2] });
  for (let turn = 0; turn < 10; turn++) await session.run("Go");
  await session.close();
  if (turns % 2000 > 0) continue;
  globalThis.gc();
  sizes.push((process.memoryUsage().heapUsed / 2 ** 20).toFixed(1));
}
console.log(sizes.join(", "));
await server.close();
