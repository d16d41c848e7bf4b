import { WindlassError } from "@windlass/protocol";
import { addressBits, isInSubnet } from "@windlass/protocol/internal";

const LOOPBACK = ["127.0.0.0/8", "::1/128"];
/** This machine, private and link-local networks, the clouds' metadata services, multicast and reserved ranges. */
const NOT_PUBLIC = [
  ...["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "168.63.129.16/32", "169.254.0.0/16", "172.16.0.0/12"],
  ...["192.0.0.0/24", "192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/3"],
  ...["::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16", "fc00::/7", "fe80::/9", "ff00::/8"],
];
/** A gateway passes these on to the IPv4 address in their last 32 bits. */
const TRANSLATED = "64:ff9b::/96";

/**
 * A host as URLs spell it, and a port. In a rule, the name can be `*` or start with `*.`, and a missing port allows
 * any.
 */
export interface Host {
  readonly name: string;
  readonly port: number | undefined;
}

/** Normalises `name` or `name:port`, so that spellings such as `0x7f.1` and `EXAMPLE.com.` cannot get past a rule. */
export function parseHost(text: string): Host | undefined {
  const bracketed = text.includes(":") && !text.includes("[") && addressBits(text) !== undefined ? `[${text}]` : text;
  const [, name = "", port] = /^(\[[\da-f:.]+\]|[^\s:/\\?#@%*[\]]+)(?::(\d{1,5}))?$/i.exec(bracketed) ?? [];
  if (!URL.canParse(`http://${name}`) || Number(port) === 0 || Number(port) > 65_535) return undefined;
  const spelt = new URL(`http://${name}`).hostname.replace(/\.$/, "");
  return /^(\[.*\]|[\w-]+(\.[\w-]+)*)$/.test(spelt)
    ? { name: spelt, port: port ? Number(port) : undefined }
    : undefined;
}

/** `name`, or `name:port`. */
export function spellHost({ name, port }: Host): string {
  return port === undefined ? name : `${name}:${port}`;
}

/** Whether a name or an address means this machine. */
export function isLoopback(name: string): boolean {
  return name === "localhost" || LOOPBACK.some((subnet) => isInSubnet(name, subnet));
}

/** Reads an entry of the allowed hosts, or says what is wrong with it. */
export function parseHostRule(text: string): Host {
  const [, wildcard = "", rest = ""] = /^(\*\.|\*(?=:|$))?(.*)$/s.exec(text) ?? [];
  const host = parseHost(wildcard === "*" ? `any${rest}` : rest);
  const refuse = (why: string): Error =>
    new WindlassError("invalid_argument", `The host ${JSON.stringify(text)} ${why}.`);
  if (!host || (wildcard && addressBits(host.name) !== undefined)) {
    throw refuse("is not written like example.com, *.example.com or example.com:8443");
  }
  if (wildcard) return { name: wildcard === "*" ? "*" : `*.${host.name}`, port: host.port };
  if (isLoopback(host.name) && host.port === undefined)
    throw refuse("is this machine, so it needs a port, as in localhost:4873");
  return host;
}

/** Whether an address is one on the internet. What cannot be read as an address is not. */
export function isPublicAddress(address: string): boolean {
  const bits = addressBits(address);
  if (bits === undefined) return false;
  if (!isInSubnet(address, TRANSLATED)) return !NOT_PUBLIC.some((subnet) => isInSubnet(address, subnet));
  return isPublicAddress([24n, 16n, 8n, 0n].map((shift) => (bits >> shift) & 255n).join("."));
}

/** Whether a rule names this very address or machine. A wildcard never does. */
export function listsAddress(rules: readonly Host[], address: string, port: number | undefined): boolean {
  const bits = addressBits(address);
  const isSame = (name: string): boolean =>
    (bits !== undefined && addressBits(name) === bits) || (name === "localhost" && isLoopback(address));
  return rules.some((rule) => (rule.port ?? port) === port && isSame(rule.name));
}

/** Whether a name is this machine or a private address, which only an entry of its own opens. */
export function isPrivateName(name: string): boolean {
  return name === "localhost" || (addressBits(name) !== undefined && !isPublicAddress(name));
}

/** Whether the rules allow a host. `*.example.com` covers every name below `example.com`, but not that name itself. */
export function listsHost(rules: readonly Host[], { name, port }: Host): boolean {
  if (isPrivateName(name)) return listsAddress(rules, name, port);
  const covers = (rule: string): boolean => rule === name || (rule.startsWith("*") && name.endsWith(rule.slice(1)));
  return rules.some((rule) => (rule.port ?? port) === port && covers(rule.name));
}
