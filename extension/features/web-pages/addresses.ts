import ipaddr from 'ipaddr.js';

const MAX_URL_LENGTH = 2000;

/** All that has been handed out. Every way to wrap an IPv4 address lies outside it, or has a range of its own. */
const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
/** It looks public, but on Azure it is the machine's own platform. */
const AZURE_PLATFORM = '168.63.129.16';

export function isPublicAddress(text: string): boolean {
  if (ipaddr.IPv4.isValidFourPartDecimal(text)) {
    return text !== AZURE_PLATFORM && ipaddr.IPv4.parse(text).range() === 'unicast';
  }
  if (!ipaddr.IPv6.isValid(text)) return false;
  const address = ipaddr.IPv6.parse(text);
  return !address.zoneId && address.range() === 'unicast' && address.match(GLOBAL_IPV6);
}

/** The URL's host, if that is an address and not a name. */
export function literalAddress({ hostname }: URL): string | undefined {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(bare) ? bare : undefined;
}

/** Refuses what can be refused without resolving a name. The result is all ASCII, and has no fragment. */
export function parsePublicUrl(text: string, base?: URL): URL {
  if (!URL.canParse(text, base)) throw new Error('That is not a whole URL, such as https://example.com/page.');
  const url = new URL(text, base);
  url.hash = '';
  const address = literalAddress(url);
  if (address ? !isPublicAddress(address) : /(^|\.)localhost\.?$/.test(url.hostname)) {
    throw new Error(`${url.hostname} is not a public address. Only public pages can be read.`);
  }
  if (url.protocol !== 'https:') throw new Error('Only https: URLs can be read.');
  if (url.username || url.password) throw new Error('The URL must not hold a user name or password.');
  if (url.href.length > MAX_URL_LENGTH) throw new Error(`The URL is longer than ${MAX_URL_LENGTH} characters.`);
  return url;
}
