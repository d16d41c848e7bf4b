import { type Environment, WindlassError } from "@windlass/protocol";

function variable(env: Environment, name: string): string | undefined {
  return (env[name] || env[name.toUpperCase()])?.trim() || undefined;
}

async function isExempt(url: URL, list: string): Promise<boolean> {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const { BlockList, isIP } = await import("node:net");
  const family = isIP(host);
  return list.split(/[\s,]+/).some((entry) => {
    const [address = "", bits] = entry.split("/");
    if (bits !== undefined) {
      if (!family || isIP(address) !== family || !/^\d+$/.test(bits) || +bits > (family === 4 ? 32 : 128)) return false;
      const type = family === 4 ? "ipv4" : "ipv6";
      const subnet = new BlockList();
      subnet.addSubnet(address, +bits, type);
      return subnet.check(host, type);
    }
    const name = entry.toLowerCase().replace(/^\*?\./, "");
    const spellings = [host, url.hostname, `${url.hostname}:${port}`];
    return entry === "*" || (name !== "" && spellings.some((own) => own === name || own.endsWith(`.${name}`)));
  });
}

/** The proxy that the environment names for a URL. A server on this machine is always reached directly. */
export async function proxyFor(url: URL, env: Environment): Promise<URL | undefined> {
  const name = [`${url.protocol.slice(0, -1)}_proxy`, "all_proxy"].find((candidate) => variable(env, candidate));
  if (!name || /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(url.hostname)) return undefined;
  if (await isExempt(url, variable(env, "no_proxy") ?? "")) return undefined;
  const value = (variable(env, name) ?? "").replace(/^socks5h:/, "socks5:");
  const text = value.includes("://") ? value : `http://${value}`;
  if (!URL.canParse(text) || !/^(https?|socks5?):\/\//i.test(text)) {
    throw new WindlassError("invalid_config", `${name.toUpperCase()} is not an http, https or socks5 URL.`, {
      hint: "Write it like http://proxy.example.com:3128.",
    });
  }
  return new URL(text);
}
