// Unpacks the columns that src/export/html.c puts at the end of the page.
import { byId } from "../shared/dom.js";

/** @param {string} name */
export async function inflateColumn(name) {
  const holder = byId(`column-${name}`, HTMLScriptElement);
  const text = atob(holder.text);
  holder.remove();
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new DecompressionStream("deflate");
  const unpacked = new Response(packed).body?.pipeThrough(stream);
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

export class Varints {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  next() {
    let byte = this.bytes[this.at++];
    let value = byte & 127;
    // Shifts would stop at 32 bits.
    for (let scale = 128; byte > 127; scale *= 128) {
      byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
    }
    return value;
  }

  /** @param {number} count */
  indexes(count) {
    const values = new Int32Array(count);
    for (let at = 0; at < count; at++) values[at] = this.next();
    return values;
  }

  /**
   * Adds up differences that have their sign in bit 0.
   * @param {number} count
   */
  series(count) {
    const values = new Float64Array(count);
    for (let at = 0, value = 0; at < count; at++) {
      const step = this.next();
      values[at] = value += step & 1 ? -(step + 1) / 2 : step / 2;
    }
    return values;
  }
}
