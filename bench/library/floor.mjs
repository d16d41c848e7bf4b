// Not a peer: what undici, eventsource-parser and JSON.parse cost by themselves.
import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import { Client } from "undici";
import { lookup } from "../workloads.mjs";

export async function converse(baseUrl, prompt) {
  const { origin, pathname } = new URL(baseUrl);
  const client = new Client(origin);
  // Large enough for every workload. Pages that are never written cost no memory.
  const body = Buffer.allocUnsafeSlow(1024 * 1024);
  let length = body.write(`{"model":"gpt-5.5","stream":true,"input":[{"role":"user","content":"${prompt}"}`);
  let text = "";
  for (;;) {
    let call;
    const decoder = new StringDecoder();
    const parser = createParser({
      onEvent({ data }) {
        const event = JSON.parse(data);
        if (event.type === "response.output_text.delta") text += event.delta;
        else if (event.type === "response.output_item.done" && event.item.type === "function_call") call = event.item;
      },
    });
    await new Promise((resolve, reject) =>
      client.dispatch(
        { method: "POST", path: `${pathname}/responses`, body: body.subarray(0, length + body.write("]}", length)) },
        {
          onRequestStart() {},
          onResponseData: (_, chunk) => parser.feed(decoder.write(chunk)),
          onResponseEnd: resolve,
          onResponseError: (_, error) => reject(error),
        },
      ),
    );
    if (!call) return text;
    const result = {
      type: "function_call_output",
      call_id: call.call_id,
      output: lookup(JSON.parse(call.arguments).n),
    };
    length += body.write(`,${JSON.stringify(call)},${JSON.stringify(result)}`, length);
  }
}
