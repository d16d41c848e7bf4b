import type { SecureContext } from "node:tls";
import { type Environment, WindlassError } from "@windlass/protocol";
import { errorMessage, proxyFor } from "@windlass/protocol/internal";
import type { Dispatcher } from "undici";

/** Makes a dispatcher for one connection. Aborting the signal closes its socket, even while it connects. */
export type Dialer = (signal: AbortSignal) => Dispatcher;

/** Timeouts are ours, so undici's are off. Tools can run long between two steps, hence the long keep-alive. */
const CLIENT_OPTIONS = { headersTimeout: 0, bodyTimeout: 0, keepAliveTimeout: 60_000 };

/** Kept, since a repeated `import()` resolves the path again for each client. */
let clientModule: Promise<typeof import("undici/lib/dispatcher/client.js")> | undefined;

/** The latest context, which providers share because reading the certificates blocks for tens of milliseconds. */
let trusted: { readonly pem: string; readonly context: SecureContext } | undefined;

/** Node's own certificates and those that the environment names, or undefined when it names none. */
export async function trustedCertificates(env: Environment): Promise<SecureContext | undefined> {
  const names = ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "CODEX_CA_CERTIFICATE"].filter((name) => env[name]);
  if (names.length === 0) return undefined;
  const [tls, { readFileSync }] = await Promise.all([import("node:tls"), import("node:fs")]);
  const extra = names.map((name) => {
    try {
      return readFileSync(env[name] ?? "", "utf8");
    } catch (error) {
      throw new WindlassError("invalid_config", `The file that ${name} names cannot be read: ${errorMessage(error)}`, {
        hint: `Point ${name} at a PEM file, or unset it.`,
      });
    }
  });
  const pem = extra.join("\n");
  if (trusted?.pem !== pem)
    trusted = { pem, context: tls.createSecureContext({ ca: [...tls.rootCertificates, ...extra] }) };
  return trusted.context;
}

/** Loads what it takes to reach an origin, directly or through the environment's proxy. */
export async function createDialer(url: URL, env: Environment): Promise<Dialer> {
  clientModule ??= import("undici/lib/dispatcher/client.js");
  const [{ default: Client }, proxy] = await Promise.all([clientModule, proxyFor(url, env)]);
  const secure = url.protocol === "https:" || proxy?.protocol === "https:";
  const socketOptions = { timeout: 0, secureContext: secure ? await trustedCertificates(env) : undefined };
  if (!proxy) return (signal) => new Client(url.origin, { ...CLIENT_OPTIONS, connect: { ...socketOptions, signal } });

  const [{ default: ProxyAgent }, { default: connect }] = await Promise.all([
    import("undici/lib/dispatcher/proxy-agent.js"),
    import("undici/lib/api/api-connect.js"),
  ]);
  return (signal) =>
    new ProxyAgent({
      ...CLIENT_OPTIONS,
      uri: proxy.href,
      connections: 1,
      // Many proxies allow tunnels to port 443 only, so plain HTTP is forwarded instead.
      proxyTunnel: false,
      proxyTls: { ...socketOptions, signal },
      requestTls: { ...socketOptions, signal },
      // undici's index would have put `connect` on every dispatcher.
      clientFactory: (origin, options) => Object.assign(new Client(origin, options), { connect }),
    });
}
