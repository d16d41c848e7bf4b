/**
 * An IP address as a number of 128 bits, in which IPv4 has its mapped form. Undefined if the text is not an address.
 */
export function addressBits(text: string): bigint | undefined {
  const url = `http://[${text.includes(":") ? text.replace(/^\[|\]$/g, "") : `::ffff:${text}`}]`;
  if (!/[.:]/.test(text) || !URL.canParse(url)) return undefined;
  const [before = [], after = []] = new URL(url).hostname
    .slice(1, -1)
    .split("::")
    .map((part) => part.split(":").filter(Boolean));
  const groups = [...before, ...Array<string>(8 - before.length - after.length).fill("0"), ...after];
  return BigInt(`0x${groups.map((group) => group.padStart(4, "0")).join("")}`);
}

/** Whether an IP address lies in a subnet, such as `10.0.0.0/8`. */
export function isInSubnet(address: string, subnet: string): boolean {
  const [, base = "", length = ""] = /^(.*)\/(\d+)$/.exec(subnet) ?? [];
  const [bits, baseBits] = [addressBits(address), addressBits(base)];
  const free = (base.includes(":") ? 128 : 32) - Number(length);
  return bits !== undefined && baseBits !== undefined && free >= 0 && bits >> BigInt(free) === baseBits >> BigInt(free);
}
