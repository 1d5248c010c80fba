// Stand-in art. With files, use `this.load.image(…)` for sprites and `await loadBitmap(…)` for the track and the hills.
import type Phaser from 'phaser';
import type { Bitmap } from 'retroraster';

export const TRACK = { center: 256, radius: 190 };

/** `paint` gives each pixel as 0xRRGGBB, or null for none. */
function bitmap(width: number, height: number, paint: (x: number, y: number) => number | null): Bitmap {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    const color = paint(at % width, Math.floor(at / width));
    if (color !== null) data.set([color >> 16, (color >> 8) & 255, color & 255, 255], at * 4);
  }
  return { width, height, data };
}

export function drawTrack(): Bitmap {
  return bitmap(512, 512, (x, y) => {
    const offCenter = Math.abs(Math.hypot(x - TRACK.center, y - TRACK.center) - TRACK.radius);
    const isEven = Math.sin(Math.atan2(y - TRACK.center, x - TRACK.center) * 48) > 0;
    if (offCenter < 1 && isEven) return 0xffe9a8;
    if (offCenter < 24) return Math.sin(x * y) > 0.8 ? 0x5d5973 : 0x55516a;
    if (offCenter < 28) return isEven ? 0xe8434f : 0xfff4ea;
    // The same squares as the default `outside`, so that the map has no edge.
    return (x ^ y) & 16 ? 0x6ec85a : 0x5fb64e;
  });
}

export function drawHills(): Bitmap {
  const wave = (x: number): number => Math.sin((x / 440) * 2 * Math.PI);
  return bitmap(440, 32, (x, y) => {
    if (y > 25 + 3 * wave(5 * x) + 2 * wave(12 * x)) return 0xe3a89c;
    return y > 3 + 14 * Math.abs(wave(2 * x)) + 6 * Math.abs(wave(7 * x)) ? 0xb781ab : null;
  });
}

export function drawSprites(scene: Phaser.Scene): void {
  const sprite = (
    key: string,
    width: number,
    height: number,
    draw: (pen: Phaser.GameObjects.Graphics) => void,
  ): void => {
    if (scene.textures.exists(key)) return;
    const pen = scene.make.graphics();
    draw(pen);
    pen.generateTexture(key, width, height).destroy();
  };
  sprite('tree', 48, 72, (pen) => {
    pen.fillStyle(0x6b3f2a).fillRect(20, 56, 8, 16);
    for (const tier of [2, 1, 0]) {
      const [top, bottom, reach] = [tier * 13, 26 + tier * 17, 14 + tier * 5];
      pen.fillStyle(0x1f6b4a).fillTriangle(24, top, 24 - reach, bottom, 24 + reach, bottom);
      pen.fillStyle(0x35925a).fillTriangle(24, top, 24 - reach, bottom, 22, bottom - 2);
    }
  });
  sprite('coin', 24, 24, (pen) => {
    pen.fillStyle(0xc9821a).fillEllipse(12, 12, 20, 24);
    pen.fillStyle(0xffd84a).fillEllipse(11, 11, 16, 20);
    pen.fillStyle(0xfff7c2).fillRect(10, 6, 3, 11);
  });
  sprite('kart', 44, 36, (pen) => {
    pen.fillStyle(0x000000, 0.3).fillEllipse(22, 32, 44, 8);
    pen.fillStyle(0x1d1b2b).fillRoundedRect(2, 20, 10, 14, 3).fillRoundedRect(32, 20, 10, 14, 3);
    pen.fillStyle(0x2f6fe0).fillRoundedRect(14, 12, 16, 10, 4);
    pen.fillStyle(0xfff4ea).fillCircle(22, 8, 7);
    pen.fillStyle(0xe8434f).fillRect(20, 1, 4, 13).fillRoundedRect(10, 21, 24, 10, 3).fillRect(6, 17, 32, 3);
    pen.fillStyle(0xffd84a).fillRect(13, 24, 4, 3).fillRect(27, 24, 4, 3);
  });
}
