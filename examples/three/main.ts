// A raycaster's frame is the texture of a television's screen. Drag to look round it.
import { init, Raycaster } from 'retroraster';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { buildRoom, drawBricks } from './art';

await init();
const maze = new Raycaster({
  width: 192,
  height: 144,
  level: {
    rows: [
      '112121211',
      '100000001',
      '202000202',
      '1000E0001',
      '200030002',
      '100000001',
      '202000202',
      '100000001',
      '112121211',
    ],
    legend: {
      1: { wall: drawBricks([200, 90, 70]) },
      2: { wall: drawBricks([80, 130, 220]) },
      3: { wall: drawBricks([240, 190, 80]) },
    },
    floor: drawBricks([120, 125, 140]),
    ceiling: null,
  },
  shade: 0.7,
  sky: { gradient: ['#3f57b8', '#ffb8a0'] },
});

const texture = new THREE.DataTexture(maze.data, maze.width, maze.height);
texture.colorSpace = THREE.SRGBColorSpace;
// retroraster's rows run from the top, and three.js's from the bottom.
texture.flipY = true;

const scene = buildRoom(texture);
const camera = new THREE.PerspectiveCamera(35);
camera.position.set(3.5, 2, 9);
const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
new OrbitControls(camera, renderer.domElement).update();

function fitWindow(): void {
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, 0.9 * camera.aspect);
  camera.updateProjectionMatrix();
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
}
fitWindow();
addEventListener('resize', fitWindow);

renderer.setAnimationLoop((milliseconds) => {
  const angle = milliseconds / 2500;
  maze.camera.x = 4.5 + 1.5 * Math.cos(angle);
  maze.camera.y = 4.5 + 1.5 * Math.sin(angle);
  maze.camera.angle = angle + 2;
  maze.render();
  // Ask for `data` in every frame: an older one is emptied when wasm memory grows.
  texture.image.data = maze.data;
  texture.needsUpdate = true;
  renderer.render(scene, camera);
});
