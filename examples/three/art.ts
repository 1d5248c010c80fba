// Stand-in art. For a wall from a file, use `await loadBitmap('wall.png')`.
import type { Bitmap } from 'retroraster';
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

export function drawBricks(color: [red: number, green: number, blue: number]): Bitmap {
  const data = new Uint8ClampedArray(32 * 32 * 4);
  for (let at = 0; at < 32 * 32; at++) {
    const y = at >> 5;
    const x = (at + (y & 8)) & 31;
    const isMortar = x % 16 === 0 || y % 8 === 7;
    const light = isMortar ? 0.45 : y % 8 === 0 ? 1.15 : 0.9 + 0.1 * Math.sin((x >> 4) * 5 + (y >> 3) * 9);
    data.set([...color.map((channel) => channel * light), 255], at * 4);
  }
  return { width: 32, height: 32, data };
}

/** A television on a rug, showing `picture`. */
export function buildRoom(picture: THREE.Texture): THREE.Scene {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x14122b);
  const add = (geometry: THREE.BufferGeometry, color: number, x: number, y: number, z: number): THREE.Mesh => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
    mesh.position.set(x, y, z);
    scene.add(mesh);
    return mesh;
  };
  add(new THREE.CylinderGeometry(3.6, 3.6, 0.1, 48), 0x4b3a78, 0, -2, 0);
  add(new RoundedBoxGeometry(4.6, 3.1, 2.4, 4, 0.25), 0xd9773f, 0, 0, 0);
  add(new RoundedBoxGeometry(3.5, 2.7, 0.2, 4, 0.1), 0x1d1b2b, -0.35, 0, 1.15);
  for (const y of [0.9, 0.3])
    add(new THREE.CylinderGeometry(0.2, 0.2, 0.2), 0xfff4ea, 1.8, y, 1.25).rotateX(Math.PI / 2);
  for (const y of [-0.4, -0.6, -0.8, -1]) add(new THREE.BoxGeometry(0.5, 0.07, 0.05), 0x1d1b2b, 1.8, y, 1.2);
  for (const side of [-1, 1]) {
    add(new THREE.CylinderGeometry(0.02, 0.02, 1.2), 0xccccdd, side * 0.35, 2, 0).rotateZ(-side * 0.6);
    for (const z of [-0.8, 0.8]) add(new THREE.CylinderGeometry(0.14, 0.08, 0.5), 0x6b3f2a, side * 1.8, -1.75, z);
  }

  const screen = new THREE.Mesh(new THREE.PlaneGeometry(3.2, 2.4), new THREE.MeshBasicMaterial({ map: picture }));
  screen.position.set(-0.35, 0, 1.26);
  const lamp = new THREE.DirectionalLight(0xffe9d0, 2);
  lamp.position.set(-2, 5, 4);
  return scene.add(screen, lamp, new THREE.AmbientLight(0x9d9be0, 1.4));
}
