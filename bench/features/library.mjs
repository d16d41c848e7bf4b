// One scenario through the SDK. The time on stderr leaves out starting Node and importing.
import { listConversations, loadSettings, openSession } from "../../packages/sdk/dist/index.js";

const { list, resume } = JSON.parse(process.argv[2]);
const started = performance.now();
const settings = await loadSettings();
let output = "";
if (list) output = JSON.stringify(await listConversations({ settings }));
else {
  const session = await openSession({ settings, resume });
  const turn = session.run("Go");
  for await (const event of turn) if (event.type === "text.delta") output += event.text;
  await turn;
  await session.close();
}
console.error(performance.now() - started);
console.log(output);
