import type { Environment } from "../environment.ts";
import { WindlassError } from "../errors.ts";
import { isInSubnet } from "./address.ts";

function variable(env: Environment, name: string): string | undefined {
  return (env[name] || env[name.toUpperCase()])?.trim() || undefined;
}

function isExempt(url: URL, list: string): boolean {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  return list.split(/[\s,]+/).some((entry) => {
    if (entry.includes("/")) return isInSubnet(host, entry);
    const name = entry.toLowerCase().replace(/^\*?\./, "");
    const spellings = [host, url.hostname, `${url.hostname}:${port}`];
    return entry === "*" || (name !== "" && spellings.some((own) => own === name || own.endsWith(`.${name}`)));
  });
}

/** The proxy that the environment names for a URL. A server on this machine is always reached directly. */
export function proxyFor(url: URL, env: Environment): URL | undefined {
  const name = [`${url.protocol.slice(0, -1)}_proxy`, "all_proxy"].find((candidate) => variable(env, candidate));
  if (!name || /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(url.hostname)) return undefined;
  if (isExempt(url, variable(env, "no_proxy") ?? "")) return undefined;
  const value = (variable(env, name) ?? "").replace(/^socks5h:/, "socks5:");
  const text = value.includes("://") ? value : `http://${value}`;
  if (!URL.canParse(text) || !/^(https?|socks5?):\/\//i.test(text)) {
    throw new WindlassError("invalid_config", `${name.toUpperCase()} is not an http, https or socks5 URL.`, {
      hint: "Write it like http://proxy.example.com:3128.",
    });
  }
  return new URL(text);
}
