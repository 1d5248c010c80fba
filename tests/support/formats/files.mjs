// Builds small files of each binary format, byte by byte from the formats' descriptions.
import { deflateSync, gzipSync } from 'node:zlib';

/** Bytes from numbers, ASCII strings, and arrays or buffers of those. */
export const bytes = (...parts) =>
  Buffer.concat(
    parts.flat(Infinity).map((part) => (typeof part === 'number' ? Buffer.of(part) : Buffer.from(part, 'latin1'))),
  );
export const text = (string) => Buffer.from(string);
export const le16 = (...values) => values.map((value) => [value & 255, (value >> 8) & 255]);
export const le32 = (...values) => values.map((value) => le16(value, value >> 16));
export const be16 = (...values) => values.map((value) => [(value >> 8) & 255, value & 255]);
export const be32 = (...values) => values.map((value) => be16(value >> 16, value));
const zeros = (count) => Buffer.alloc(count);

/** `count` different opaque colours, as [r, g, b]. */
export const ramp = (count) => Array.from({ length: count }, (_, index) => [index, 255 - index, (index * 7) & 255]);

/** Packs values of `bits` bits from the top of each byte, and pads to a multiple of `align` bytes. */
function pack(values, bits, align = 1) {
  const packed = zeros(Math.ceil((values.length * bits) / 8 / align) * align);
  values.forEach((value, x) => {
    packed[(x * bits) >> 3] |= value << (8 - bits - ((x * bits) & 7));
  });
  return packed;
}

export const rangeRecord = (rate, flags, low, high) => [be16(rate, flags), low, high];

export function iffChunk(name, ...parts) {
  const data = bytes(parts);
  return bytes(name, be32(data.length), data, zeros(data.length % 2));
}

export const camg = (mode) => iffChunk('CAMG', be32(mode));
export const crng = (...fields) => iffChunk('CRNG', be16(0), rangeRecord(...fields));

export function iff({ rows, planes, palette, mask, transparent, packed, chunky, chunks = [], ...overrides }) {
  const { width = rows[0].length, height = rows.length, compression = packed ? 1 : 0, aspect = [1, 1] } = overrides;
  const plane = (row, bit) =>
    pack(
      row.map((value) => (value >> bit) & 1),
      1,
      2,
    );
  const planar = (row, y) => [
    ...Array.from({ length: planes }, (_, bit) => plane(row, bit)),
    ...(mask ? [plane(mask[y], 0)] : []),
  ];
  const lines = rows.flatMap((row, y) => (chunky ? [pack(row, 8, 2)] : planar(row, y)));
  const run = (line) =>
    line.every((byte) => byte === line[0]) ? [128, 257 - line.length, line[0]] : [line.length - 1, line];
  const masking = mask ? 1 : transparent === undefined ? 0 : 2;
  return iffChunk(
    'FORM',
    chunky ? 'PBM ' : 'ILBM',
    iffChunk(
      'BMHD',
      be16(width, height, 0, 0),
      planes,
      masking,
      compression,
      0,
      be16(transparent ?? 0),
      aspect,
      be16(0, 0),
    ),
    palette ? iffChunk('CMAP', palette) : [],
    chunks,
    iffChunk('BODY', overrides.body ?? (packed ? lines.map(run) : lines)),
  );
}

export function pngChunk(name, ...parts) {
  const named = bytes(name, parts);
  // A gzip stream ends with the same checksum.
  const gzipped = gzipSync(named);
  return bytes(be32(named.length - 4), named, be32(gzipped.readUInt32LE(gzipped.length - 8)));
}

export function png({ rows, bits = 8, type = 3, palette, chunks = [], width = rows[0].length, height = rows.length }) {
  return bytes(
    '\x89PNG\r\n\x1a\n',
    pngChunk('IHDR', be32(width, height), bits, type, 0, 0, 0),
    palette ? pngChunk('PLTE', palette) : [],
    chunks,
    pngChunk('IDAT', deflateSync(bytes(rows.map((row) => [0, bits < 8 ? pack(row, bits) : row])))),
    pngChunk('IEND'),
  );
}

const gifBlock = (data) => [bytes(data).length, data];

function gifFrame({ rows, left = 0, top = 0, transparent, delay = 0, dispose = 0, palette }) {
  const flags = (dispose << 2) | (transparent === undefined ? 0 : 1);
  return [
    flags || delay ? [0x21, 0xf9, 4, flags, le16(delay), transparent ?? 0, 0] : [],
    [0x2c, le16(left, top, rows[0].length, rows.length), palette ? [0x80, palette] : 0, 7],
    [rows.flat().map((index) => gifBlock([128, index])), gifBlock([129]), 0],
  ];
}

/**
 * A GIF of 128 colours. At that size a code is one byte, and a clear code before each pixel keeps it so.
 * Each of the `later` frames is described as the first is. A frame's own `palette` has two colours.
 */
export function gif({ records, later = [], ...first }) {
  const { width = first.rows[0].length, height = first.rows.length } = first;
  return bytes(
    ['GIF89a', le16(width, height), 0xf6, 5, 0, ramp(128)],
    records ? [0x21, 0xff, gifBlock('CRNG\0\0\0\x001.0'), gifBlock(records), 0] : [],
    [first, ...later].map(gifFrame),
    0x3b,
  );
}

/** A `headerBytes` of 16 to 64, other than Windows' 40, gives OS/2 2's header. */
export function bmp({ rows, bits, palette = [], runs, headerBytes = 40, density = [0, 0], ...overrides }) {
  const { width = rows[0].length, height = rows.length, compression = runs ? 1 : 0 } = overrides;
  const pixels = bytes(runs ?? rows.toReversed().map((row) => pack(row, Math.min(bits, 8), 4)));
  const start = 14 + headerBytes + palette.length * 4;
  const header = bytes(
    [le32(headerBytes, width, height), le16(1, bits)],
    [le32(compression, pixels.length, ...density, palette.length, 0), zeros(24)],
  );
  return bytes(
    ['BM', le32(start + pixels.length, 0, start)],
    header.subarray(0, headerBytes),
    palette.map(([r, g, b]) => [b, g, r, 0]),
    pixels,
  );
}

const aseChunk = (type, ...parts) => bytes(le32(bytes(parts).length + 6), le16(type), parts);
const celHead = ({ layer, x = 0, y = 0, opacity = 255, z = 0 }, kind) => [
  le16(layer, x, y),
  opacity,
  le16(kind, z),
  zeros(5),
];

/** The chunks of an Aseprite file. */
export const ase = {
  palette: (colors, { first = 0, size = colors.length, name } = {}) =>
    aseChunk(
      0x2019,
      le32(size, first, first + colors.length - 1),
      zeros(8),
      colors.map((rgb) => [le16(name ? 1 : 0), rgb, 255, name ? [le16(name.length), name] : []]),
    ),
  oldPalette: (colors) => aseChunk(0x0004, le16(1), 0, colors.length, colors),
  layer: ({ name = 'Paint', flags = 1, type = 0, level = 0, blend = 0, opacity = 255 } = {}) =>
    aseChunk(
      0x2004,
      le16(flags, type, level, 0, 0, blend),
      opacity,
      zeros(3),
      le16(Buffer.byteLength(name)),
      Buffer.from(name),
      type === 2 ? le32(0) : [],
    ),
  cel: (cel) =>
    aseChunk(0x2005, celHead(cel, 2), le16(cel.rows[0].length, cel.rows.length), deflateSync(bytes(cel.rows))),
  link: (cel) => aseChunk(0x2005, celHead(cel, 1), le16(cel.frame)),
  tags: (...tags) =>
    aseChunk(
      0x2018,
      [le16(tags.length), zeros(8)],
      tags.map(({ name, from, to, direction = 0, repeat = 0 }) => [
        [le16(from, to), direction, le16(repeat), zeros(10)],
        [le16(text(name).length), text(name)],
      ]),
    ),
  /** A key is its frame, its bounds as x, y, width and height, and then the x and y of its pivot if the slice has one. */
  slice: (...keys) =>
    aseChunk(0x2022, le32(keys.length, keys[0].length > 5 ? 2 : 0, 0), le16(1), 'S', le32(...keys.flat())),
  tilemap: (cel) =>
    aseChunk(
      0x2005,
      celHead(cel, 3),
      [le16(cel.cells.length, 1, 32), le32(0x1fffffff, 0x80000000, 0x40000000, 0x20000000), zeros(10)],
      deflateSync(bytes(le32(...cel.cells))),
    ),
  tileset(side, tiles) {
    const packed = deflateSync(bytes(tiles));
    return aseChunk(
      0x2023,
      le32(0, 6, tiles.length),
      le16(side, side, 1),
      zeros(14),
      le16(0),
      le32(packed.length),
      packed,
    );
  },
};

function aseFrame({ chunks = [], milliseconds = 100 }) {
  return [le32(bytes(chunks).length + 16), le16(0xf1fa, chunks.length, milliseconds, 0), le32(chunks.length), chunks];
}

/** Each of the `later` frames has `chunks` and `milliseconds`, as the first does. */
export function aseprite({ width, height, depth = 8, transparent = 0, flags = 1, aspect = [0, 0], ...rest }) {
  const { later = [], count = 1 + later.length, speed = 0, ...first } = rest;
  const frames = bytes([first, ...later].map(aseFrame));
  const header = bytes(le32(128 + frames.length), le16(0xa5e0, count, width, height, depth), le32(flags), [
    [le16(speed), zeros(8)],
    transparent,
    zeros(5),
    aspect,
  ]);
  return bytes(header, zeros(128 - header.length), frames);
}

/** A BMFont's text, from tags that are each a name and its attributes. */
export const bmfont = (...tags) => text(tags.map((tag) => `${bmfontTag(tag, false)}\n`).join(''));

export const bmfontXml = (...tags) =>
  text(`<?xml version="1.0"?>\n<font>\n${tags.map((tag) => `<${bmfontTag(tag, true)}/>\n`).join('')}</font>`);

function bmfontTag([name, attributes], isXml) {
  const spell = ([key, value]) => (isXml || typeof value === 'string' ? `${key}="${value}"` : `${key}=${value}`);
  return [name, ...Object.entries(attributes).map(spell)].join(' ');
}

/** A BDF font whose line is 4 high, with 3 above the baseline. `header` has further lines. */
export function bdf(glyphs, header = []) {
  const glyph = ({ code, advance = 4, box, rows }) => [
    ['STARTCHAR glyph', `ENCODING ${code}`, `DWIDTH ${advance} 0`, `BBX ${box}`],
    ['BITMAP', rows, 'ENDCHAR'],
  ];
  const lines = ['STARTFONT 2.1', 'FONTBOUNDINGBOX 4 4 0 -1', header, `CHARS ${glyphs.length}`, glyphs.map(glyph)];
  return text(`${lines.flat(Infinity).join('\n')}\nENDFONT\n`);
}

export const xpm = (...strings) =>
  text(`/* XPM */\nstatic char *picture[] = {\n${strings.map((string) => `"${string}"`).join(',\n')}\n};\n`);

export const xpm42 = (...lines) => text(`!XPM42\n${lines.join('\n')}\n`);

/** A Zstandard frame whose blocks are each bytes as they are, or `{ byte, count }` for a run. */
export function zstd(...blocks) {
  const block = (content, index) => {
    const [kind, size, data] = content.count ? [1, content.count, content.byte] : [0, content.length, content];
    return [bytes(le32((size << 3) | (kind << 1) | (index === blocks.length - 1))).subarray(0, 3), data];
  };
  return bytes(le32(0xfd2fb528), 0, 0x38, blocks.map(block));
}

/** A `readFile` over an object of contents, which lists in `asked` what it was asked for. */
export function folder(files) {
  const readFile = async (path) => {
    readFile.asked.push(path);
    if (!Object.hasOwn(files, path)) throw new Error('no such file');
    return Buffer.from(files[path]);
  };
  readFile.asked = [];
  return readFile;
}

/** A bitmap's pixels as `rrggbbaa`. */
export const hexPixels = ({ data }) => Buffer.from(data).toString('hex').match(/.{8}/g);
