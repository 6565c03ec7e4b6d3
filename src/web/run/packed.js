// Readers for the packed numbers in a world's data.

/** @param {string} text */
function decodeBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Reads zigzag-coded integers in groups of 7 bits. They can pass 2^32, so it uses no shifts. */
export class PackedReader {
  /** @param {string} text */
  constructor(text) {
    this.bytes = decodeBase64(text);
    this.offset = 0;
  }

  get done() {
    return this.offset >= this.bytes.length;
  }

  next() {
    let byte = this.bytes[this.offset++];
    let value = byte & 127;
    const negative = byte & 1;
    for (let scale = 128; byte > 127; scale *= 128) {
      byte = this.bytes[this.offset++];
      value += (byte & 127) * scale;
    }
    return negative ? -(value + 1) / 2 : value / 2;
  }

  /** @param {number} count */
  skip(count) {
    while (count > 0) if (!(this.bytes[this.offset++] > 127)) count--;
  }

  /**
   * Reads the start of a frame.
   * @param {number} stepBefore
   */
  frame(stepBefore) {
    const header = this.next();
    return { step: stepBefore + Math.floor(header / 2), partial: header % 2 === 1, count: this.next() };
  }

  /**
   * Reads what follows an entry's id, and adds it to the fields.
   * @param {number[]} fields
   */
  addChanges(fields) {
    for (let mask = this.bytes[this.offset++], i = 0; mask > 0; mask >>= 1, i++)
      if (mask & 1) fields[i] += this.next();
  }
}

/** @returns {number[]} */
export const zeroFields = () => [0, 0, 0, 0, 0, 0, 0];

const FLOAT = new Float32Array(1);
const FLOAT_BITS = new Int32Array(FLOAT.buffer);

/**
 * The single-precision number whose bits are this integer.
 * @param {number} bits
 */
export function floatOfBits(bits) {
  FLOAT_BITS[0] = bits;
  return FLOAT[0];
}
