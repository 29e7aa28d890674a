/** A string with one character, from 0 to 255, for each byte. It compares as its bytes do. */
export type Octets = string;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function octetsOf(bytes: Uint8Array): Octets {
  let octets = "";
  for (const byte of bytes) octets += String.fromCharCode(byte);
  return octets;
}

export function bytesOf(octets: Octets): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(octets, (octet) => octet.charCodeAt(0));
}

export function encodeText(text: string): Octets {
  return octetsOf(encoder.encode(text));
}

/** Bytes that are not UTF-8 become U+FFFD. */
export function decodeText(octets: Octets): string {
  return decoder.decode(bytesOf(octets));
}

/** Replaces the bytes that are not UTF-8. */
export function mendText(octets: Octets): Octets {
  return encodeText(decodeText(octets));
}

/** Cuts UTF-8 to at most that many bytes, at the start of a character. */
export function cutText(octets: Octets, most: number): Octets {
  let end = most;
  while ((octets.charCodeAt(end) & 0xc0) === 0x80) end--;
  return octets.slice(0, end);
}
