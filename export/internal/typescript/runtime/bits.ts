import { bitLength, exact, type Int, sum, unzigzag, zigzag } from "./integers.ts";
import { bytesOf, decodeText, encodeText, type Octets } from "./utf8.ts";

/** The most bits that one 32-bit load covers from any position. */
const CHUNK = 24;

/** Gives up on what is being read. */
export function refuse(cause: string): never {
  throw new Error(cause);
}

/** Reads bits, lowest first. Every method throws when they run out or break a rule. */
export class BitReader {
  readonly #bytes: Uint8Array;
  readonly #end: number;
  #at = 0;

  constructor(bytes: Uint8Array, bitCount = bytes.length * 8) {
    this.#bytes = bytes;
    this.#end = bitCount;
  }

  /** How many bits are unread. */
  get left(): number {
    return this.#end - this.#at;
  }

  /** An unsigned number in n bits, up to 53. */
  bits(n: number): number {
    if (n > CHUNK) return this.bits(CHUNK) + this.bits(n - CHUNK) * 2 ** CHUNK;
    const next = this.peek();
    this.skip(n);
    return next & ((1 << n) - 1);
  }

  /** The next 24 bits, which stay unread. Zeros follow the end. */
  peek(): number {
    const bytes = this.#bytes;
    const i = this.#at >> 3;
    const word =
      (bytes[i] ?? 0) | ((bytes[i + 1] ?? 0) << 8) | ((bytes[i + 2] ?? 0) << 16) | ((bytes[i + 3] ?? 0) << 24);
    return (word >> (this.#at & 7)) & ((1 << CHUNK) - 1);
  }

  skip(n: number): void {
    this.#at += n;
    if (this.#at > this.#end) refuse("it ends early");
  }

  /** An unsigned number in n bits, up to 64. It is a bigint only from 2^53 on. */
  wide(n: number): Int {
    return n <= 53 ? this.bits(n) : exact(BigInt(this.bits(32)) + (BigInt(this.bits(n - 32)) << 32n));
  }

  bool(): boolean {
    return this.bits(1) === 1;
  }

  /** An Exp-Golomb number of order k. */
  golomb(k: number): Int {
    const next = this.peek();
    const zeros = 31 - Math.clz32(next & -next);
    const n = zeros + k;
    if (next === 0 || zeros + n >= CHUNK) return this.#longGolomb(k);
    this.skip(zeros + n + 1);
    return ((next >> (zeros + 1)) & ((1 << n) - 1)) + (1 << n) - (1 << k);
  }

  #longGolomb(k: number): Int {
    let n = k;
    while (!this.bool()) n = atMost(n + 1, 64);
    const value = BigInt(this.wide(n)) + (1n << BigInt(n)) - (1n << BigInt(k));
    return value < 2n ** 64n ? exact(value) : refuse(`${value} is out of range`);
  }

  /** What Go's `Writer.Uint` or `Writer.Ref` wrote. */
  uint(): Int {
    const n = atMost(this.golomb(0), 64);
    return n <= 1 ? n : sum(exact(2 ** (n - 1)), this.wide(n - 1));
  }

  /** What Go's `Writer.Int` wrote. */
  int(): Int {
    return unzigzag(this.uint());
  }

  /** A `uint` that is a length or a count, and is refused above `most`. */
  count(most: number): number {
    return atMost(this.uint(), most);
  }

  /** What Go's `Writer.Text` wrote, up to `most` bytes. */
  text(most: number): string {
    return decodeText(this.octets(this.count(most)));
  }

  /** That many bytes, as a character each. */
  octets(length: number): Octets {
    let octets = "";
    while (octets.length < length) octets += String.fromCharCode(this.bits(8));
    return octets;
  }

  /** A number from 0 to `most`, in the fewest bits that hold `most`. */
  upTo(most: number): number {
    return atMost(this.bits(bitLength(Math.max(most, 0))), most);
  }
}

/** Returns what was read, which must have taken every bit. */
export function entire<T>(r: BitReader, read: T): T {
  return r.left === 0 ? read : refuse("bits are left over");
}

/** Refuses a number that is not from 0 to `most`. */
export function atMost(n: Int, most: number): number {
  return n >= 0 && n <= most ? Number(n) : refuse(`${n} is out of range`);
}

/** Reads a float of 64 bits. */
export function readDouble(r: BitReader): number {
  return new DataView(bytesOf(r.octets(8)).buffer).getFloat64(0, true);
}

/** Reads ascending places up to `last`, each as the gap from the one before in a Golomb code of that order. */
export function readPlaces(r: BitReader, count: number, order: number, last: number): number[] {
  const places: number[] = [];
  for (let next = 0; places.length < count; next++) {
    next += atMost(r.golomb(order), last - next);
    places.push(next);
  }
  return places;
}

/** Writes what a BitReader reads. */
export class BitWriter {
  readonly #bytes: number[] = [];
  #length = 0;

  /** How many bits are written. */
  get length(): number {
    return this.#length;
  }

  /** The bits so far, padded with zeros. */
  bytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#bytes);
  }

  /** The lowest n bits of a number that is not negative, up to 64. */
  bits(value: Int, n: number): void {
    if (n > CHUNK || typeof value === "bigint") {
      for (let rest = BigInt(value), left = n; left > 0; left -= CHUNK, rest >>= BigInt(CHUNK)) {
        this.bits(Number(BigInt.asUintN(CHUNK, rest)), Math.min(left, CHUNK));
      }
      return;
    }
    let shifted = (value & ((1 << n) - 1)) << (this.#length & 7);
    let i = this.#length >> 3;
    for (this.#length += n; i * 8 < this.#length; i++, shifted >>= 8) {
      this.#bytes[i] = (this.#bytes[i] ?? 0) | (shifted & 0xff);
    }
  }

  bool(value: boolean): void {
    this.bits(value ? 1 : 0, 1);
  }

  golomb(value: Int, k: number): void {
    const raised = sum(value, 2 ** k);
    const n = bitLength(raised) - 1;
    this.bits(0, n - k);
    this.bool(true);
    this.bits(raised, n);
  }

  uint(value: Int): void {
    const n = bitLength(value);
    this.golomb(n, 0);
    if (n > 1) this.bits(value, n - 1);
  }

  int(value: Int): void {
    this.uint(zigzag(value));
  }

  text(text: string): void {
    const octets = encodeText(text);
    this.uint(octets.length);
    this.octets(octets);
  }

  octets(octets: Octets): void {
    for (let i = 0; i < octets.length; i++) this.bits(octets.charCodeAt(i), 8);
  }

  upTo(value: number, most: number): void {
    this.bits(value, bitLength(most));
  }

  /** Moves n bits over from a reader. */
  copy(from: BitReader, n: number): this {
    for (let left = n; left > 0; left -= CHUNK) this.bits(from.bits(Math.min(left, CHUNK)), Math.min(left, CHUNK));
    return this;
  }

  append(other: BitWriter): void {
    this.copy(other.reader(), other.length);
  }

  reader(): BitReader {
    return new BitReader(this.bytes(), this.#length);
  }
}
