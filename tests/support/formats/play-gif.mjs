// Plays a GIF as a browser would. It shares no code with the encoder that it checks.

function expand(codes, size) {
  const [clear, pixels] = [1 << size, []];
  let [table, previous, bits, at] = [[], null, size + 1, 0];
  for (;;) {
    const code = (codes.readUInt32LE(at >> 3) >> (at & 7)) & ((1 << bits) - 1);
    at += bits;
    if (code === clear + 1) return pixels;
    if (code === clear) {
      [table, previous, bits] = [Array.from({ length: clear + 2 }, (_, index) => [index]), null, size + 1];
      continue;
    }
    const run = table[code] ?? [...previous, previous[0]];
    if (previous && table.length < 4096) table.push([...previous, run[0]]);
    if (table.length === 1 << bits && bits < 12) bits++;
    pixels.push(...run);
    previous = run;
  }
}

/** `{ width, height, loops, frames }`. A frame is its `delay` in hundredths and its `pixels` as 0xRRGGBB, or null. */
export function playGif(bytes) {
  const file = Buffer.from(bytes);
  let at = 0;
  const take = (count) => {
    at += count;
    return file.subarray(at - count, at);
  };
  const palette = (flags) => (flags & 0x80 ? take(6 << (flags & 7)) : null);
  const blocks = () => {
    const parts = [];
    for (let [length] = take(1); length > 0; [length] = take(1)) parts.push(take(length));
    return Buffer.concat([...parts, Buffer.alloc(4)]);
  };
  const screen = take(13);
  const gif = { width: screen.readUInt16LE(6), height: screen.readUInt16LE(8), loops: false, frames: [] };
  const [shared, canvas] = [palette(screen[10]), Array(gif.width * gif.height).fill(null)];
  let control;
  for (let [kind] = take(1); kind !== 0x3b; [kind] = take(1)) {
    if (kind === 0x21) {
      const [[label], data] = [take(1), blocks()];
      if (label === 0xf9) control = data;
      gif.loops ||= data.toString('latin1').startsWith('NETSCAPE2.0\x01\0\0');
      continue;
    }
    const head = take(9);
    const [left, top, width] = [0, 2, 4].map((offset) => head.readUInt16LE(offset));
    const [colors, [size]] = [palette(head[8]) ?? shared, take(1)];
    const indices = expand(blocks(), size);
    const place = (offset) => (top + Math.floor(offset / width)) * gif.width + left + (offset % width);
    indices.forEach((index, offset) => {
      if (!(control[0] & 1 && index === control[3])) canvas[place(offset)] = colors.readUIntBE(index * 3, 3);
    });
    gif.frames.push({ delay: control.readUInt16LE(1), pixels: [...canvas] });
    if (((control[0] >> 2) & 7) === 2) for (const offset of indices.keys()) canvas[place(offset)] = null;
  }
  return gif;
}
