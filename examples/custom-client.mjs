// A ModelClient is one method. With it, the same loop, tools and sandbox run on any kind of model.
import { openSession, textOf } from "@windlass/sdk";

/** @type {import("@windlass/sdk").ModelClient} */
const shouter = {
  async *stream(request, signal) {
    const text = textOf(request.input.at(-1).content).toUpperCase();
    for (const word of text.split(/(?= )/)) {
      signal.throwIfAborted();
      // Deltas are for display.
      yield { type: "text.delta", text: word, index: 0 };
    }
    // Items become history, but only once `completed` has followed them.
    yield { type: "item", item: { type: "assistant_message", content: [{ type: "text", text }] } };
    yield { type: "completed" };
  },
};

const session = await openSession({ client: shouter, model: "shouter", workspace: false });
try {
  const { text } = await session.run("haul away");
  console.log(`${session.info.model}: ${text}`);
} finally {
  await session.close();
}
