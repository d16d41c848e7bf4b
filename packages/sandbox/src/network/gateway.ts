import { lookup } from "node:dns/promises";
import type { Server, Socket } from "node:net";
import { networkInterfaces } from "node:os";
import type { Environment, HostState, Obstacle } from "@windlass/protocol";
import { addressBits, createQueue, proxyFor } from "@windlass/protocol/internal";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Route } from "./connect.ts";
import {
  type Host,
  isLoopback,
  isPrivateName,
  isPublicAddress,
  listsAddress,
  listsHost,
  parseHost,
  parseHostRule,
  spellHost,
} from "./hosts.ts";
import { createForwarder, createProxy } from "./proxy.ts";

/** A command that tries more unlisted hosts than this is refused the others without a question. */
const MAX_QUESTIONS = 8;

/** What a gateway needs from its session. */
export interface GatewayOptions {
  /** Names the upstream proxy, if there is one. */
  readonly env: Environment;
  /** Passes on the question about an unlisted host. False if nobody can be asked. */
  ask(host: string): boolean;
  /** Gives the addresses of a name. The default is the system's resolver. */
  resolve?(name: string): Promise<readonly string[]>;
}

async function systemAddresses(name: string): Promise<string[]> {
  return (await lookup(name, { all: true })).map(({ address }) => address);
}

function isOwnAddress(address: string): boolean {
  const own = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  return own.some((entry) => addressBits(entry.address) === addressBits(address));
}

/** A session's way out of the sandbox, to the hosts that its settings list and that its user approves. */
export class Gateway {
  readonly #options: GatewayOptions;
  readonly #approved: Host[] = [];
  #listed: readonly Host[] = [];
  /** The questions since the last command started. A refusal is kept, so that retries do not ask again. */
  readonly #questions = new Map<string, { allowed: Promise<boolean>; answer?: (allowed: boolean) => void }>();
  readonly #refusals = new Map<string, Obstacle>();
  readonly #queue = createQueue();
  readonly #servers: Server[] = [];
  readonly #connections = new Set<Socket>();
  /** The ports that commands use, by the port of the host that they lead to. The proxy's is under 0. */
  #exposed = { sandbox: undefined as Sandbox | undefined, ports: new Map<number, number>() };

  constructor(options: GatewayOptions) {
    this.#options = options;
  }

  get hasApprovedHosts(): boolean {
    return this.#approved.length > 0;
  }

  /** Gets ready for a command, and gives the variables that send its connections here. */
  open(sandbox: Sandbox, allowedHosts: readonly string[]): Promise<Record<string, string>> {
    return this.#queue(async () => {
      this.list(allowedHosts);
      for (const [host, { answer }] of this.#questions) if (!answer) this.#questions.delete(host);
      if (this.#exposed.sandbox !== sandbox) this.#exposed = { sandbox, ports: new Map() };
      const proxy = `http://127.0.0.1:${await this.#expose(sandbox, 0, () => createProxy((...to) => this.route(...to)))}`;
      // Programs bypass a proxy for localhost, so a port of the host appears under the same number in the sandbox.
      for (const { name, port = 0 } of this.#rules.filter((rule) => isLoopback(rule.name))) {
        const addresses = name === "localhost" ? ["127.0.0.1", "::1"] : [name.replace(/^\[|\]$/g, "")];
        await this.#expose(sandbox, port, () => createForwarder(addresses, port));
      }
      const variables = {
        http_proxy: proxy,
        https_proxy: proxy,
        all_proxy: proxy,
        no_proxy: "localhost,127.0.0.1,::1,0.0.0.0",
      };
      const upperCase = Object.entries(variables).map(([name, value]) => [name.toUpperCase(), value]);
      return { ...variables, ...Object.fromEntries(upperCase), NODE_USE_ENV_PROXY: "1", YARN_HTTPS_PROXY: proxy };
    });
  }

  /** Sets the hosts that the settings allow. */
  list(allowedHosts: readonly string[]): void {
    this.#listed = allowedHosts.map(parseHostRule);
  }

  /** How a host stands, and its one spelling. It throws if the text is no host. */
  stateOf(text: string): HostState {
    const rule = parseHostRule(text);
    const host = spellHost(rule);
    if (listsHost(this.#rules, rule)) return { host, state: "allowed" };
    return { host, state: this.#questions.get(host)?.answer ? "waiting" : "unlisted" };
  }

  /** Takes the user's answer, and lets the connections that wait for it go on or fail. */
  answer(host: string, allowed: boolean): void {
    if (allowed) this.#approved.push(parseHostRule(host));
    this.#questions.get(host)?.answer?.(allowed);
  }

  /** Refuses the connections that wait for an answer. */
  dropQuestions(): void {
    for (const { answer } of this.#questions.values()) answer?.(false);
  }

  /** What has been refused since the last call. */
  takeRefusals(): Obstacle[] {
    const refusals = [...this.#refusals.values()];
    this.#refusals.clear();
    return refusals;
  }

  /** Decides about one connection. A name is looked up only once it is allowed, since a look-up can carry data out. */
  async route(name: string, port: number, scheme: "http" | "https"): Promise<Route | string> {
    const host = spellHost({ name, port });
    if (!listsHost(this.#rules, { name, port }) && (isPrivateName(name) || !(await this.#ask(host)))) {
      return this.#refuse(`${host} is not among the hosts that commands may reach.`, host);
    }
    const upstream = proxyFor(new URL(`${scheme}://${host}`), this.#options.env);
    const { resolve = systemAddresses } = this.#options;
    const lookingUp = addressBits(name) === undefined ? resolve(name) : Promise.resolve([name.replace(/^\[|\]$/g, "")]);
    // Behind a proxy, only the proxy may be able to look up names on the internet.
    const found = await lookingUp.catch((error) =>
      upstream && error?.code === "ENOTFOUND" ? [] : Promise.reject(error),
    );
    const isAllowed = (address: string): boolean =>
      listsAddress(this.#rules, address, port) || (isPublicAddress(address) && !isOwnAddress(address));
    const addresses = found.filter(isAllowed);
    const refused = found.find((address) => !addresses.includes(address));
    // An upstream proxy chooses among the addresses itself, so all of them must pass.
    if (refused === undefined || (addresses.length > 0 && !upstream)) return { addresses, upstream };
    const access = spellHost({ name: parseHost(refused)?.name ?? refused, port });
    return this.#refuse(`${name} leads to ${access}, a local or private address that is not listed.`, access);
  }

  close(): void {
    this.dropQuestions();
    for (const server of this.#servers.splice(0)) server.close();
    for (const connection of this.#connections) connection.destroy();
  }

  get #rules(): Host[] {
    return [...this.#listed, ...this.#approved];
  }

  #ask(host: string): Promise<boolean> | boolean {
    const known = this.#questions.get(host);
    if (known) return known.allowed;
    if (this.#questions.size >= MAX_QUESTIONS || !this.#options.ask(host)) return false;
    let settle: (allowed: boolean) => void;
    const allowed = new Promise<boolean>((resolve) => (settle = resolve));
    const answer = (yes: boolean): void => {
      this.#questions.set(host, { allowed });
      settle(yes);
    };
    this.#questions.set(host, { allowed, answer });
    return allowed;
  }

  #refuse(text: string, access: string): string {
    if (this.#refusals.size < MAX_QUESTIONS) this.#refusals.set(access, { text, access });
    return `The Windlass sandbox blocked this connection. ${text}`;
  }

  async #expose(sandbox: Sandbox, port: number, create: () => Server): Promise<number | undefined> {
    const { ports } = this.#exposed;
    if (ports.has(port)) return ports.get(port);
    // Failing to accept one connection, as when descriptors run out, must not end the host.
    const server = create().on("error", () => {});
    server.on("connection", (connection: Socket) => {
      this.#connections.add(connection.unref().on("close", () => this.#connections.delete(connection)));
    });
    const exposed = await sandbox.expose(server.unref(), port).catch((error) => {
      server.close();
      throw error;
    });
    if (exposed === undefined) server.close();
    else {
      this.#servers.push(server);
      ports.set(port, exposed);
    }
    return exposed;
  }
}
