// @a2a-js/sdk 1.x with 0.3 support on, given at most the card's path. Prints the task's id.

import { SendMessageRequest } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";

const options = { legacyCompat: { enabled: true } };
const client = await new ClientFactory({
  cardResolver: new DefaultAgentCardResolver(options),
  transports: [new JsonRpcTransportFactory(options)],
}).createFromUrl(process.env.MAGISTERIUM_BASE_URL, process.argv[1]);

const message = { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text: "What is grace?" }] };
const task = await client.sendMessage(SendMessageRequest.fromJSON({ message }), {
  serviceParameters: { Authorization: `Bearer ${process.env.MAGISTERIUM_TOKEN}` },
});
console.log(task.id);
