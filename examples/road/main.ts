// A winding road with crests, as the arcade racers had. The bends are in the map, and the crests in its heights.
import { Display, init, loop, Mode7 } from 'retroraster';
import { drawCar, drawCrests, drawPalm, drawRoad, HALF_ROAD, LENGTH, middleAt } from './art';

const [SPEED, TRAIL, HAZE] = [170, 34, 0xffd9a8];

await init();
const road = new Mode7({
  width: 320,
  height: 180,
  map: drawRoad(),
  heights: { image: drawCrests(), scale: 70 },
  outside: 'wrap',
  wrapSprites: true,
  sky: { gradient: [0x3b3a9e, 0xc86ab0, 0xff9a76, HAZE] },
  fog: { color: HAZE, near: 250, far: 950 },
  camera: { fov: 1.4 },
});
const [palm, car] = [drawPalm(), road.sprites.add({ image: drawCar(), height: 5.5 })];
for (let y = 0; y < LENGTH; y += 32) {
  const x = middleAt(y) + (y % 64 ? 1 : -1) * (HALF_ROAD + 14);
  road.sprites.add({ image: palm, x, y, z: road.heightAt(x, y), height: 34 });
}

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const display = new Display(canvas);
let [steering, lane] = [0, 0];
addEventListener('keydown', ({ code }) => {
  steering = { ArrowLeft: -1, ArrowRight: 1 }[code] ?? steering;
});
canvas.addEventListener('pointerdown', ({ offsetX }) => {
  steering = Math.sign(offsetX - canvas.clientWidth / 2);
});
for (const release of ['keyup', 'pointerup', 'pointercancel', 'blur']) {
  addEventListener(release, () => {
    steering = 0;
  });
}

loop((seconds) => {
  // The car keeps to the road by itself, and steering changes its lane. Facing +y, its right is toward −x.
  lane = Math.max(-HALF_ROAD, Math.min(HALF_ROAD, lane - steering * 50 * seconds));
  car.y = (car.y + SPEED * seconds) % LENGTH;
  car.x = middleAt(car.y) + lane;
  car.z = road.heightAt(car.x, car.y);

  const { camera } = road;
  camera.angle = Math.atan2(20, middleAt(car.y + 10) - middleAt(car.y - 10));
  camera.x = car.x - Math.cos(camera.angle) * TRAIL;
  camera.y = car.y - Math.sin(camera.angle) * TRAIL;
  camera.height = road.heightAt(camera.x, camera.y) + 13;
  // Moving the horizon keeps the car in its row, so the view rises on the way up a crest, and falls beyond it.
  camera.horizon = 0.5;
  camera.horizon += 0.9 - (road.project(car.x, car.y, car.z)?.y ?? 0) / road.height;
  road.render();
  display.present(road);
});
