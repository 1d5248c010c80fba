// retroraster draws the floor and the sky. Phaser keeps its own sprites, tweens and input, placed by `project`.
import Phaser from 'phaser';
import { init, Mode7 } from 'retroraster';
import { drawHills, drawSprites, drawTrack, TRACK } from './art';

const [WIDTH, HEIGHT] = innerWidth > innerHeight ? [320, 180] : [160, 256];
const FOG = { color: '#ffd9a8', near: 90, far: 600 };
const score = document.querySelector('output') as HTMLOutputElement;

/** A sprite of Phaser's that has a place in the world: `z` above the floor, and `size` map texels tall. */
interface Thing {
  image: Phaser.GameObjects.Image;
  x: number;
  y: number;
  z: number;
  size: number;
}

class Race extends Phaser.Scene {
  private floor!: Mode7;
  private backdrop!: Phaser.Textures.CanvasTexture;
  private keys?: Phaser.Types.Input.Keyboard.CursorKeys;
  private things: Thing[] = [];
  private coins: Thing[] = [];
  private kart!: Thing;
  private lapAngle = 0;
  private lane = 0;
  private collected = 0;

  create(): void {
    this.floor = new Mode7({
      width: WIDTH,
      height: HEIGHT,
      map: drawTrack(),
      camera: { fov: 2 * Math.atan(WIDTH / 280) },
      fog: FOG,
      sky: { gradient: ['#3f57b8', '#e88aa6', FOG.color], layers: [{ image: drawHills(), repeat: 2 }] },
    });
    this.backdrop = this.textures.createCanvas('floor', WIDTH, HEIGHT) as Phaser.Textures.CanvasTexture;
    this.add.image(0, 0, 'floor').setOrigin(0).setDepth(-Infinity);
    this.events.once('shutdown', () => {
      this.floor.free();
      this.backdrop.destroy();
    });

    drawSprites(this);
    this.things = [];
    this.coins = [];
    this.kart = this.addThing('kart', 0, 0, 6);
    for (let n = 0; n < 48; n++) {
      const angle = (n / 48) * 2 * Math.PI;
      this.addThing('tree', angle, (n % 2 ? 1 : -1) * (38 + ((n * 7) % 5) * 6), 26 + (n % 3) * 4);
      if (n > 1) this.coins.push(this.addThing('coin', angle, 14 * Math.sin(n), 5));
    }
    this.tweens.add({ targets: this.coins, z: 3, duration: 500, ease: 'Sine.inOut', yoyo: true, repeat: -1 });

    this.keys = this.input.keyboard?.createCursorKeys();
  }

  override update(_time: number, milliseconds: number): void {
    this.drive(milliseconds / 1000);

    this.floor.render();
    // Ask for `imageData` in every frame: an older one is emptied when wasm memory grows.
    this.backdrop.context.putImageData(this.floor.imageData, 0, 0);
    this.backdrop.refresh();

    for (const { image, x, y, z, size } of this.things) {
      const spot = this.floor.project(x, y, z);
      image.setVisible(spot !== null && spot.depth > 8);
      if (!spot) continue;
      image.setPosition(spot.x, spot.y).setScale((size * spot.scale) / image.height);
      image.setDepth(-spot.depth).setAlpha(Phaser.Math.Clamp((FOG.far - spot.depth) / 200, 0, 1));
    }
  }

  private addThing(texture: string, angle: number, lane: number, size: number): Thing {
    const thing = { image: this.add.image(0, 0, texture).setOrigin(0.5, 1), ...onTrack(angle, lane), z: 0, size };
    this.things.push(thing);
    return thing;
  }

  private drive(seconds: number): void {
    const { isDown, x } = this.input.activePointer;
    const steer = isDown
      ? Math.sign(x - WIDTH / 2)
      : Number(this.keys?.right.isDown) - Number(this.keys?.left.isDown) || 0;
    this.lane = Phaser.Math.Clamp(this.lane - steer * 40 * seconds, -20, 20);
    this.lapAngle += 0.35 * seconds;
    Object.assign(this.kart, onTrack(this.lapAngle, this.lane));
    this.kart.image.setAngle(steer * 6);

    const { camera } = this.floor;
    camera.angle = this.lapAngle + Math.PI / 2;
    camera.x = this.kart.x - Math.cos(camera.angle) * 24;
    camera.y = this.kart.y - Math.sin(camera.angle) * 24;

    for (const coin of this.coins) {
      if (coin.size < 5 || Phaser.Math.Distance.BetweenPoints(coin, this.kart) > 5) continue;
      coin.size = 0;
      this.tweens.add({ targets: coin, size: 5, delay: 4000 });
      score.value = `Coins: ${++this.collected}`;
    }
  }
}

/** The point at `angle` round the circuit, `lane` texels outside its centre line. */
function onTrack(angle: number, lane: number): { x: number; y: number } {
  const radius = TRACK.radius + lane;
  return { x: TRACK.center + Math.cos(angle) * radius, y: TRACK.center + Math.sin(angle) * radius };
}

await init();
new Phaser.Game({
  width: WIDTH,
  height: HEIGHT,
  pixelArt: true,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  scene: Race,
});
