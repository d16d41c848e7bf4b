// One worker process of a contender. It answers each message with the CPU time that it has used, in milliseconds.
import { existsSync, writeFileSync } from "node:fs";

const settings = JSON.parse(process.argv[2]);
const { bundle, work } = await import(`./${settings.module}.mjs`);
if (!existsSync(settings.codePath)) writeFileSync(settings.codePath, (await bundle(settings)).code);
const worker = await work(settings);
process.on("disconnect", () => process.exit());
process.on("message", () => {
  const { user, system } = process.cpuUsage();
  process.send((user + system) / 1000);
});
process.send("ready");
await worker.run();
