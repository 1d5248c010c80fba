// biome-ignore-all format: generated
// biome-ignore-all lint: generated
// biome-ignore-all assist: generated
// Written from src/embedding by `UPDATE=1 cargo test --lib generated`. Do not edit.
import { choice, outOfRange, wrongType } from '../check.js';
import { channelsOf, pixelOf } from '../color.js';
import type { Color } from '../data.js';
import * as constants from './constants.js';

export class SpriteFields {
  x: number = 0;
  y: number = 0;
  z: number = 0;
  height: number = 1;
  angle: number = 0;
  directions: number = 1;
  frames: number = 1;
  frame: number = 0;
  visible: boolean = true;
  flipX: boolean = false;
  opacity: number = 1;
  blend: (typeof constants.BLENDS)[number] = 'cutout';
  tint: Color = 0xffffff;
  flash: Color = 'transparent';
  lit: boolean = true;
  region: { crop: { x: number, y: number, width: number, height: number }, pivot?: { x: number, y: number } | null } | null = null;
  texelSize: number | null = null;
  flat: boolean = false;
  solid: boolean = true;
}

export const SPRITE_LENGTH = 28;
export function writeSprite(numbers: Float64Array, at: number, given: { x: number, y: number, z: number, height: number, angle: number, directions: number, frames: number, frame: number, visible: boolean, flipX: boolean, opacity: number, blend: (typeof constants.BLENDS)[number], tint: Color, flash: Color, lit: boolean, region: { crop: { x: number, y: number, width: number, height: number }, pivot?: { x: number, y: number } | null } | null, texelSize: number | null, flat: boolean, solid: boolean }): void {
  const { x: givenX, y: givenY, z: givenZ, height: givenHeight, angle: givenAngle, directions: givenDirections, frames: givenFrames, frame: givenFrame, visible: givenVisible, flipX: givenFlipX, opacity: givenOpacity, blend: givenBlend, tint: givenTint, flash: givenFlash, lit: givenLit, region: givenRegion, texelSize: givenTexelSize, flat: givenFlat, solid: givenSolid } = given;
  numbers[at + 27] = 0;
  if (typeof givenX !== 'number') wrongType('sprite.x', 'a number', givenX);
  numbers[at] = givenX;
  if (typeof givenY !== 'number') wrongType('sprite.y', 'a number', givenY);
  numbers[at + 1] = givenY;
  if (typeof givenZ !== 'number') wrongType('sprite.z', 'a number', givenZ);
  numbers[at + 2] = givenZ;
  if (typeof givenHeight !== 'number') wrongType('sprite.height', 'a number', givenHeight);
  numbers[at + 3] = givenHeight;
  if (typeof givenAngle !== 'number') wrongType('sprite.angle', 'a number', givenAngle);
  numbers[at + 4] = givenAngle;
  if (typeof givenDirections !== 'number') wrongType('sprite.directions', 'a number', givenDirections);
  numbers[at + 5] = givenDirections;
  if (typeof givenFrames !== 'number') wrongType('sprite.frames', 'a number', givenFrames);
  numbers[at + 6] = givenFrames;
  if (typeof givenFrame !== 'number') wrongType('sprite.frame', 'a number', givenFrame);
  numbers[at + 7] = givenFrame;
  numbers[at + 8] = givenVisible === true ? 1 : givenVisible === false ? 0 : wrongType('sprite.visible', 'true or false', givenVisible);
  numbers[at + 9] = givenFlipX === true ? 1 : givenFlipX === false ? 0 : wrongType('sprite.flipX', 'true or false', givenFlipX);
  if (givenOpacity !== 1 || givenBlend !== 'cutout' || givenTint !== 0xffffff || givenFlash !== 'transparent' || givenLit !== true || givenRegion !== null || givenTexelSize !== null || givenFlat !== false || givenSolid !== true) {
    numbers[at + 27] = 1;
    if (typeof givenOpacity !== 'number') wrongType('sprite.opacity', 'a number', givenOpacity);
    numbers[at + 10] = givenOpacity;
    numbers[at + 11] = choice(givenBlend, 'sprite.blend', constants.BLENDS);
    numbers[at + 12] = pixelOf(givenTint, 'sprite.tint');
    numbers[at + 13] = pixelOf(givenFlash, 'sprite.flash');
    numbers[at + 14] = givenLit === true ? 1 : givenLit === false ? 0 : wrongType('sprite.lit', 'true or false', givenLit);
    numbers[at + 15] = 0;
    if (givenRegion !== undefined && givenRegion !== null) {
      numbers[at + 15] = 1;
      if (typeof givenRegion !== 'object' || givenRegion === null) wrongType('sprite.region', 'an object', givenRegion);
      const { crop: givenRegionCrop, pivot: givenRegionPivot } = givenRegion;
      if (typeof givenRegionCrop !== 'object' || givenRegionCrop === null) wrongType('region.crop', 'an object', givenRegionCrop);
      const { x: givenRegionCropX, y: givenRegionCropY, width: givenRegionCropWidth, height: givenRegionCropHeight } = givenRegionCrop;
      if (typeof givenRegionCropX !== 'number') wrongType('crop.x', 'a number', givenRegionCropX);
      numbers[at + 16] = givenRegionCropX;
      if (typeof givenRegionCropY !== 'number') wrongType('crop.y', 'a number', givenRegionCropY);
      numbers[at + 17] = givenRegionCropY;
      if (typeof givenRegionCropWidth !== 'number') wrongType('crop.width', 'a number', givenRegionCropWidth);
      numbers[at + 18] = givenRegionCropWidth;
      if (typeof givenRegionCropHeight !== 'number') wrongType('crop.height', 'a number', givenRegionCropHeight);
      numbers[at + 19] = givenRegionCropHeight;
      numbers[at + 20] = 0;
      if (givenRegionPivot !== undefined && givenRegionPivot !== null) {
        numbers[at + 20] = 1;
        if (typeof givenRegionPivot !== 'object' || givenRegionPivot === null) wrongType('region.pivot', 'an object', givenRegionPivot);
        const { x: givenRegionPivotX, y: givenRegionPivotY } = givenRegionPivot;
        if (typeof givenRegionPivotX !== 'number') wrongType('pivot.x', 'a number', givenRegionPivotX);
        numbers[at + 21] = givenRegionPivotX;
        if (typeof givenRegionPivotY !== 'number') wrongType('pivot.y', 'a number', givenRegionPivotY);
        numbers[at + 22] = givenRegionPivotY;
      }
    }
    numbers[at + 23] = 0;
    if (givenTexelSize !== undefined && givenTexelSize !== null) {
      numbers[at + 23] = 1;
      if (typeof givenTexelSize !== 'number') wrongType('sprite.texelSize', 'a number', givenTexelSize);
      numbers[at + 24] = givenTexelSize;
    }
    numbers[at + 25] = givenFlat === true ? 1 : givenFlat === false ? 0 : wrongType('sprite.flat', 'true or false', givenFlat);
    numbers[at + 26] = givenSolid === true ? 1 : givenSolid === false ? 0 : wrongType('sprite.solid', 'true or false', givenSolid);
  }
}

export function isSpriteRead(numbers: Float64Array, at: number, given: { x: number, y: number, z: number, height: number, angle: number, directions: number, frames: number, frame: number, visible: boolean, flipX: boolean, opacity: number, blend: (typeof constants.BLENDS)[number], tint: Color, flash: Color, lit: boolean, region: { crop: { x: number, y: number, width: number, height: number }, pivot?: { x: number, y: number } | null } | null, texelSize: number | null, flat: boolean, solid: boolean }): boolean {
  return numbers[at + 27] === -1 && given.x === (numbers[at]) && given.y === (numbers[at + 1]) && given.z === (numbers[at + 2]) && given.height === (numbers[at + 3]) && given.angle === (numbers[at + 4]) && given.directions === (numbers[at + 5]) && given.frames === (numbers[at + 6]) && given.frame === (numbers[at + 7]) && given.visible === (numbers[at + 8] !== 0) && given.flipX === (numbers[at + 9] !== 0) && given.opacity === 1 && given.blend === 'cutout' && given.tint === 0xffffff && given.flash === 'transparent' && given.lit === true && given.region === null && given.texelSize === null && given.flat === false && given.solid === true;
}

export function readSprite(numbers: Float64Array, at: number) {
  return { x: numbers[at], y: numbers[at + 1], z: numbers[at + 2], height: numbers[at + 3], angle: numbers[at + 4], directions: numbers[at + 5], frames: numbers[at + 6], frame: numbers[at + 7], visible: numbers[at + 8] !== 0, flipX: numbers[at + 9] !== 0, opacity: numbers[at + 10], blend: constants.BLENDS[numbers[at + 11]], tint: channelsOf(numbers[at + 12]), flash: channelsOf(numbers[at + 13]), lit: numbers[at + 14] !== 0, region: numbers[at + 15] === 0 ? null : { crop: { x: numbers[at + 16], y: numbers[at + 17], width: numbers[at + 18], height: numbers[at + 19] }, pivot: numbers[at + 20] === 0 ? null : { x: numbers[at + 21], y: numbers[at + 22] } }, texelSize: numbers[at + 23] === 0 ? null : numbers[at + 24], flat: numbers[at + 25] !== 0, solid: numbers[at + 26] !== 0 };
}

export class LightFields {
  x: number = 0;
  y: number = 0;
  radius: number = 0;
  color: Color = 0xffffff;
  intensity: number = 1;
}

export const LIGHT_LENGTH = 5;
export function writeLight(numbers: Float64Array, at: number, given: { x: number, y: number, radius: number, color: Color, intensity: number }): void {
  const { x: givenX, y: givenY, radius: givenRadius, color: givenColor, intensity: givenIntensity } = given;
  if (typeof givenX !== 'number') wrongType('light.x', 'a number', givenX);
  numbers[at] = givenX;
  if (typeof givenY !== 'number') wrongType('light.y', 'a number', givenY);
  numbers[at + 1] = givenY;
  if (typeof givenRadius !== 'number') wrongType('light.radius', 'a number', givenRadius);
  numbers[at + 2] = givenRadius;
  numbers[at + 3] = pixelOf(givenColor, 'light.color');
  if (typeof givenIntensity !== 'number') wrongType('light.intensity', 'a number', givenIntensity);
  numbers[at + 4] = givenIntensity;
}

export const CAMERA_LENGTH = 8;
export function writeCamera(numbers: Float64Array, at: number, given: { x: number, y: number, height: number, angle: number, fov: number, horizon: number, pitch?: number, roll?: number }): void {
  const { x: givenX, y: givenY, height: givenHeight, angle: givenAngle, fov: givenFov, horizon: givenHorizon, pitch: givenPitch = 0, roll: givenRoll = 0 } = given;
  if (typeof givenX !== 'number') wrongType('camera.x', 'a number', givenX);
  numbers[at] = givenX;
  if (typeof givenY !== 'number') wrongType('camera.y', 'a number', givenY);
  numbers[at + 1] = givenY;
  if (typeof givenHeight !== 'number') wrongType('camera.height', 'a number', givenHeight);
  numbers[at + 2] = givenHeight;
  if (typeof givenAngle !== 'number') wrongType('camera.angle', 'a number', givenAngle);
  numbers[at + 3] = givenAngle;
  if (typeof givenFov !== 'number') wrongType('camera.fov', 'a number', givenFov);
  numbers[at + 4] = givenFov;
  if (typeof givenHorizon !== 'number') wrongType('camera.horizon', 'a number', givenHorizon);
  numbers[at + 5] = givenHorizon;
  if (typeof givenPitch !== 'number') wrongType('camera.pitch', 'a number', givenPitch);
  numbers[at + 6] = givenPitch;
  if (typeof givenRoll !== 'number') wrongType('camera.roll', 'a number', givenRoll);
  numbers[at + 7] = givenRoll;
}

export function readCamera(numbers: Float64Array, at: number) {
  return { x: numbers[at], y: numbers[at + 1], height: numbers[at + 2], angle: numbers[at + 3], fov: numbers[at + 4], horizon: numbers[at + 5], pitch: numbers[at + 6], roll: numbers[at + 7] };
}

export function readPoint(numbers: Float64Array, at: number) {
  return { x: numbers[at], y: numbers[at + 1] };
}

export function readProjection(numbers: Float64Array, at: number) {
  return { x: numbers[at], y: numbers[at + 1], scale: numbers[at + 2], depth: numbers[at + 3] };
}

export const LAYER_LENGTH = 4;
export function writeLayer(numbers: Float64Array, at: number, given: { repeat: number, lift: number, offset: number, parallax: number }, field: string): void {
  const { repeat: givenRepeat, lift: givenLift, offset: givenOffset, parallax: givenParallax } = given;
  if (typeof givenRepeat !== 'number') wrongType(`${field}.repeat`, 'a number', givenRepeat);
  if (!(givenRepeat >= 0.01 && givenRepeat <= 1000)) outOfRange(`${field}.repeat`, "from 0.01 to 1000", givenRepeat);
  numbers[at] = givenRepeat;
  if (typeof givenLift !== 'number') wrongType(`${field}.lift`, 'a number', givenLift);
  if (!(givenLift >= -Number.MAX_VALUE && givenLift <= Number.MAX_VALUE)) outOfRange(`${field}.lift`, "a finite number", givenLift);
  numbers[at + 1] = givenLift;
  if (typeof givenOffset !== 'number') wrongType(`${field}.offset`, 'a number', givenOffset);
  if (!(givenOffset >= -Number.MAX_VALUE && givenOffset <= Number.MAX_VALUE)) outOfRange(`${field}.offset`, "a finite number", givenOffset);
  numbers[at + 2] = givenOffset;
  if (typeof givenParallax !== 'number') wrongType(`${field}.parallax`, 'a number', givenParallax);
  if (!(givenParallax >= -Number.MAX_VALUE && givenParallax <= Number.MAX_VALUE)) outOfRange(`${field}.parallax`, "a finite number", givenParallax);
  numbers[at + 3] = givenParallax;
}

export class AffineFields {
  a: number = 1;
  b: number = 0;
  c: number = 0;
  d: number = 1;
  centerX: number = 0;
  centerY: number = 0;
  scrollX: number = 0;
  scrollY: number = 0;
}

export const AFFINE_LENGTH = 8;
export function writeAffine(numbers: Float64Array, at: number, given: { a: number, b: number, c: number, d: number, centerX: number, centerY: number, scrollX: number, scrollY: number }): void {
  const { a: givenA, b: givenB, c: givenC, d: givenD, centerX: givenCenterX, centerY: givenCenterY, scrollX: givenScrollX, scrollY: givenScrollY } = given;
  if (typeof givenA !== 'number') wrongType('matrix.a', 'a number', givenA);
  if (!(givenA >= -Number.MAX_VALUE && givenA <= Number.MAX_VALUE)) outOfRange('matrix.a', "a finite number", givenA);
  numbers[at] = givenA;
  if (typeof givenB !== 'number') wrongType('matrix.b', 'a number', givenB);
  if (!(givenB >= -Number.MAX_VALUE && givenB <= Number.MAX_VALUE)) outOfRange('matrix.b', "a finite number", givenB);
  numbers[at + 1] = givenB;
  if (typeof givenC !== 'number') wrongType('matrix.c', 'a number', givenC);
  if (!(givenC >= -Number.MAX_VALUE && givenC <= Number.MAX_VALUE)) outOfRange('matrix.c', "a finite number", givenC);
  numbers[at + 2] = givenC;
  if (typeof givenD !== 'number') wrongType('matrix.d', 'a number', givenD);
  if (!(givenD >= -Number.MAX_VALUE && givenD <= Number.MAX_VALUE)) outOfRange('matrix.d', "a finite number", givenD);
  numbers[at + 3] = givenD;
  if (typeof givenCenterX !== 'number') wrongType('matrix.centerX', 'a number', givenCenterX);
  if (!(givenCenterX >= -Number.MAX_VALUE && givenCenterX <= Number.MAX_VALUE)) outOfRange('matrix.centerX', "a finite number", givenCenterX);
  numbers[at + 4] = givenCenterX;
  if (typeof givenCenterY !== 'number') wrongType('matrix.centerY', 'a number', givenCenterY);
  if (!(givenCenterY >= -Number.MAX_VALUE && givenCenterY <= Number.MAX_VALUE)) outOfRange('matrix.centerY', "a finite number", givenCenterY);
  numbers[at + 5] = givenCenterY;
  if (typeof givenScrollX !== 'number') wrongType('matrix.scrollX', 'a number', givenScrollX);
  if (!(givenScrollX >= -Number.MAX_VALUE && givenScrollX <= Number.MAX_VALUE)) outOfRange('matrix.scrollX', "a finite number", givenScrollX);
  numbers[at + 6] = givenScrollX;
  if (typeof givenScrollY !== 'number') wrongType('matrix.scrollY', 'a number', givenScrollY);
  if (!(givenScrollY >= -Number.MAX_VALUE && givenScrollY <= Number.MAX_VALUE)) outOfRange('matrix.scrollY', "a finite number", givenScrollY);
  numbers[at + 7] = givenScrollY;
}

export function fillAffine(numbers: Float64Array, at: number, into: { a: number, b: number, c: number, d: number, centerX: number, centerY: number, scrollX: number, scrollY: number }): void {
  into.a = numbers[at];
  into.b = numbers[at + 1];
  into.c = numbers[at + 2];
  into.d = numbers[at + 3];
  into.centerX = numbers[at + 4];
  into.centerY = numbers[at + 5];
  into.scrollX = numbers[at + 6];
  into.scrollY = numbers[at + 7];
}

export const HEIGHTS_LENGTH = 4;
export function writeHeights(numbers: Float64Array, at: number, given: { scale: number, sun: { angle?: number, strength?: number } | null }): void {
  const { scale: givenScale, sun: givenSun } = given;
  if (typeof givenScale !== 'number') wrongType('heights.scale', 'a number', givenScale);
  numbers[at] = givenScale;
  numbers[at + 1] = 0;
  if (givenSun !== undefined && givenSun !== null) {
    numbers[at + 1] = 1;
    if (typeof givenSun !== 'object' || givenSun === null) wrongType('heights.sun', 'an object', givenSun);
    const { angle: givenSunAngle = 0, strength: givenSunStrength = 0.6 } = givenSun;
    if (typeof givenSunAngle !== 'number') wrongType('heights.sun.angle', 'a number', givenSunAngle);
    numbers[at + 2] = givenSunAngle;
    if (typeof givenSunStrength !== 'number') wrongType('heights.sun.strength', 'a number', givenSunStrength);
    numbers[at + 3] = givenSunStrength;
  }
}

export const PLACING_LENGTH = 6;
export function writePlacing(numbers: Float64Array, at: number, given: { x?: number, y?: number, z?: number, texelSize?: number, opacity?: number, blend?: (typeof constants.BLENDS)[number] }): void {
  const { x: givenX = 0, y: givenY = 0, z: givenZ = 0, texelSize: givenTexelSize = 1, opacity: givenOpacity = 1, blend: givenBlend = 'alpha' } = given;
  if (typeof givenX !== 'number') wrongType('plane.x', 'a number', givenX);
  numbers[at] = givenX;
  if (typeof givenY !== 'number') wrongType('plane.y', 'a number', givenY);
  numbers[at + 1] = givenY;
  if (typeof givenZ !== 'number') wrongType('plane.z', 'a number', givenZ);
  numbers[at + 2] = givenZ;
  if (typeof givenTexelSize !== 'number') wrongType('plane.texelSize', 'a number', givenTexelSize);
  numbers[at + 3] = givenTexelSize;
  if (typeof givenOpacity !== 'number') wrongType('plane.opacity', 'a number', givenOpacity);
  numbers[at + 4] = givenOpacity;
  numbers[at + 5] = choice(givenBlend, 'plane.blend', constants.BLENDS);
}

export const GRID_LENGTH = 6;
export function writeGrid(numbers: Float64Array, at: number, given: { columns: number, rows: number, tileWidth: number, tileHeight: number, margin: number, spacing: number }): void {
  const { columns: givenColumns, rows: givenRows, tileWidth: givenTileWidth, tileHeight: givenTileHeight, margin: givenMargin, spacing: givenSpacing } = given;
  if (typeof givenColumns !== 'number') wrongType('columns', 'a number', givenColumns);
  if (!(givenColumns >= 0 && givenColumns <= 4294967295 && Number.isInteger(givenColumns))) outOfRange('columns', "a whole number from 0 to 4294967295", givenColumns);
  numbers[at] = givenColumns;
  if (typeof givenRows !== 'number') wrongType('rows', 'a number', givenRows);
  if (!(givenRows >= 0 && givenRows <= 4294967295 && Number.isInteger(givenRows))) outOfRange('rows', "a whole number from 0 to 4294967295", givenRows);
  numbers[at + 1] = givenRows;
  if (typeof givenTileWidth !== 'number') wrongType('tileWidth', 'a number', givenTileWidth);
  if (!(givenTileWidth >= 0 && givenTileWidth <= 4294967295 && Number.isInteger(givenTileWidth))) outOfRange('tileWidth', "a whole number from 0 to 4294967295", givenTileWidth);
  numbers[at + 2] = givenTileWidth;
  if (typeof givenTileHeight !== 'number') wrongType('tileHeight', 'a number', givenTileHeight);
  if (!(givenTileHeight >= 0 && givenTileHeight <= 4294967295 && Number.isInteger(givenTileHeight))) outOfRange('tileHeight', "a whole number from 0 to 4294967295", givenTileHeight);
  numbers[at + 3] = givenTileHeight;
  if (typeof givenMargin !== 'number') wrongType('margin', 'a number', givenMargin);
  if (!(givenMargin >= 0 && givenMargin <= 4294967295 && Number.isInteger(givenMargin))) outOfRange('margin', "a whole number from 0 to 4294967295", givenMargin);
  numbers[at + 4] = givenMargin;
  if (typeof givenSpacing !== 'number') wrongType('spacing', 'a number', givenSpacing);
  if (!(givenSpacing >= 0 && givenSpacing <= 4294967295 && Number.isInteger(givenSpacing))) outOfRange('spacing', "a whole number from 0 to 4294967295", givenSpacing);
  numbers[at + 5] = givenSpacing;
}

export const TILE_FRAME_LENGTH = 3;
export function writeTileFrame(numbers: Float64Array, at: number, tile: number, shows: number, seconds: number): void {
  if (typeof tile !== 'number') wrongType('tile', 'a number', tile);
  if (!(tile >= 0 && tile <= 4294967295 && Number.isInteger(tile))) outOfRange('tile', "a whole number from 0 to 4294967295", tile);
  numbers[at] = tile;
  if (typeof shows !== 'number') wrongType('shows', 'a number', shows);
  if (!(shows >= 0 && shows <= 4294967295 && Number.isInteger(shows))) outOfRange('shows', "a whole number from 0 to 4294967295", shows);
  numbers[at + 1] = shows;
  if (typeof seconds !== 'number') wrongType('seconds', 'a number', seconds);
  numbers[at + 2] = seconds;
}

export const TILE_LENGTH = 29;
export function writeTile(numbers: Float64Array, at: number, given: { shape: (typeof constants.SHAPES)[number] | null, faces: { north: number, south: number, east: number, west: number }, floor: number | null, ceiling: number | null, isUnderSky: boolean, light: number, hasSquareCells: boolean, floorHeight: number, ceilingHeight: number | null, side: { north: number, south: number, east: number, west: number } | null, opens: (typeof constants.OPENINGS)[number] | null, jamb: number | null, axis: (typeof constants.AXES)[number] | null, diagonal: (typeof constants.CORNERS)[number] | null }, field: string): void {
  const { shape: givenShape, faces: givenFaces, floor: givenFloor, ceiling: givenCeiling, isUnderSky: givenIsUnderSky, light: givenLight, hasSquareCells: givenHasSquareCells, floorHeight: givenFloorHeight, ceilingHeight: givenCeilingHeight, side: givenSide, opens: givenOpens, jamb: givenJamb, axis: givenAxis, diagonal: givenDiagonal } = given;
  numbers[at] = 0;
  if (givenShape !== undefined && givenShape !== null) {
    numbers[at] = 1;
    numbers[at + 1] = choice(givenShape, `${field}.shape`, constants.SHAPES);
  }
  if (typeof givenFaces !== 'object' || givenFaces === null) wrongType(`${field}.faces`, 'an object', givenFaces);
  const { north: givenFacesNorth, south: givenFacesSouth, east: givenFacesEast, west: givenFacesWest } = givenFaces;
  if (typeof givenFacesNorth !== 'number') wrongType(`${field}.north`, 'a number', givenFacesNorth);
  if (!(givenFacesNorth >= 0 && givenFacesNorth <= 4294967295 && Number.isInteger(givenFacesNorth))) outOfRange(`${field}.north`, "a whole number from 0 to 4294967295", givenFacesNorth);
  numbers[at + 2] = givenFacesNorth;
  if (typeof givenFacesSouth !== 'number') wrongType(`${field}.south`, 'a number', givenFacesSouth);
  if (!(givenFacesSouth >= 0 && givenFacesSouth <= 4294967295 && Number.isInteger(givenFacesSouth))) outOfRange(`${field}.south`, "a whole number from 0 to 4294967295", givenFacesSouth);
  numbers[at + 3] = givenFacesSouth;
  if (typeof givenFacesEast !== 'number') wrongType(`${field}.east`, 'a number', givenFacesEast);
  if (!(givenFacesEast >= 0 && givenFacesEast <= 4294967295 && Number.isInteger(givenFacesEast))) outOfRange(`${field}.east`, "a whole number from 0 to 4294967295", givenFacesEast);
  numbers[at + 4] = givenFacesEast;
  if (typeof givenFacesWest !== 'number') wrongType(`${field}.west`, 'a number', givenFacesWest);
  if (!(givenFacesWest >= 0 && givenFacesWest <= 4294967295 && Number.isInteger(givenFacesWest))) outOfRange(`${field}.west`, "a whole number from 0 to 4294967295", givenFacesWest);
  numbers[at + 5] = givenFacesWest;
  numbers[at + 6] = 0;
  if (givenFloor !== undefined && givenFloor !== null) {
    numbers[at + 6] = 1;
    if (typeof givenFloor !== 'number') wrongType(`${field}.floor`, 'a number', givenFloor);
    if (!(givenFloor >= 0 && givenFloor <= 4294967295 && Number.isInteger(givenFloor))) outOfRange(`${field}.floor`, "a whole number from 0 to 4294967295", givenFloor);
    numbers[at + 7] = givenFloor;
  }
  numbers[at + 8] = 0;
  if (givenCeiling !== undefined && givenCeiling !== null) {
    numbers[at + 8] = 1;
    if (typeof givenCeiling !== 'number') wrongType(`${field}.ceiling`, 'a number', givenCeiling);
    if (!(givenCeiling >= 0 && givenCeiling <= 4294967295 && Number.isInteger(givenCeiling))) outOfRange(`${field}.ceiling`, "a whole number from 0 to 4294967295", givenCeiling);
    numbers[at + 9] = givenCeiling;
  }
  numbers[at + 10] = givenIsUnderSky === true ? 1 : givenIsUnderSky === false ? 0 : wrongType(`${field}.isUnderSky`, 'true or false', givenIsUnderSky);
  if (typeof givenLight !== 'number') wrongType(`${field}.light`, 'a number', givenLight);
  if (!(givenLight >= 0 && givenLight <= 1)) outOfRange(`${field}.light`, "from 0 to 1", givenLight);
  numbers[at + 11] = givenLight;
  numbers[at + 12] = givenHasSquareCells === true ? 1 : givenHasSquareCells === false ? 0 : wrongType(`${field}.hasSquareCells`, 'true or false', givenHasSquareCells);
  if (typeof givenFloorHeight !== 'number') wrongType(`${field}.floorHeight`, 'a number', givenFloorHeight);
  if (!(givenFloorHeight >= -1000 && givenFloorHeight <= 1000)) outOfRange(`${field}.floorHeight`, "from -1000 to 1000", givenFloorHeight);
  numbers[at + 13] = givenFloorHeight;
  numbers[at + 14] = 0;
  if (givenCeilingHeight !== undefined && givenCeilingHeight !== null) {
    numbers[at + 14] = 1;
    if (typeof givenCeilingHeight !== 'number') wrongType(`${field}.ceilingHeight`, 'a number', givenCeilingHeight);
    if (!(givenCeilingHeight >= -1000 && givenCeilingHeight <= 1000)) outOfRange(`${field}.ceilingHeight`, "from -1000 to 1000", givenCeilingHeight);
    numbers[at + 15] = givenCeilingHeight;
  }
  numbers[at + 16] = 0;
  if (givenSide !== undefined && givenSide !== null) {
    numbers[at + 16] = 1;
    if (typeof givenSide !== 'object' || givenSide === null) wrongType(`${field}.side`, 'an object', givenSide);
    const { north: givenSideNorth, south: givenSideSouth, east: givenSideEast, west: givenSideWest } = givenSide;
    if (typeof givenSideNorth !== 'number') wrongType(`${field}.north`, 'a number', givenSideNorth);
    if (!(givenSideNorth >= 0 && givenSideNorth <= 4294967295 && Number.isInteger(givenSideNorth))) outOfRange(`${field}.north`, "a whole number from 0 to 4294967295", givenSideNorth);
    numbers[at + 17] = givenSideNorth;
    if (typeof givenSideSouth !== 'number') wrongType(`${field}.south`, 'a number', givenSideSouth);
    if (!(givenSideSouth >= 0 && givenSideSouth <= 4294967295 && Number.isInteger(givenSideSouth))) outOfRange(`${field}.south`, "a whole number from 0 to 4294967295", givenSideSouth);
    numbers[at + 18] = givenSideSouth;
    if (typeof givenSideEast !== 'number') wrongType(`${field}.east`, 'a number', givenSideEast);
    if (!(givenSideEast >= 0 && givenSideEast <= 4294967295 && Number.isInteger(givenSideEast))) outOfRange(`${field}.east`, "a whole number from 0 to 4294967295", givenSideEast);
    numbers[at + 19] = givenSideEast;
    if (typeof givenSideWest !== 'number') wrongType(`${field}.west`, 'a number', givenSideWest);
    if (!(givenSideWest >= 0 && givenSideWest <= 4294967295 && Number.isInteger(givenSideWest))) outOfRange(`${field}.west`, "a whole number from 0 to 4294967295", givenSideWest);
    numbers[at + 20] = givenSideWest;
  }
  numbers[at + 21] = 0;
  if (givenOpens !== undefined && givenOpens !== null) {
    numbers[at + 21] = 1;
    numbers[at + 22] = choice(givenOpens, `${field}.opens`, constants.OPENINGS);
  }
  numbers[at + 23] = 0;
  if (givenJamb !== undefined && givenJamb !== null) {
    numbers[at + 23] = 1;
    if (typeof givenJamb !== 'number') wrongType(`${field}.jamb`, 'a number', givenJamb);
    if (!(givenJamb >= 0 && givenJamb <= 4294967295 && Number.isInteger(givenJamb))) outOfRange(`${field}.jamb`, "a whole number from 0 to 4294967295", givenJamb);
    numbers[at + 24] = givenJamb;
  }
  numbers[at + 25] = 0;
  if (givenAxis !== undefined && givenAxis !== null) {
    numbers[at + 25] = 1;
    numbers[at + 26] = choice(givenAxis, `${field}.axis`, constants.AXES);
  }
  numbers[at + 27] = 0;
  if (givenDiagonal !== undefined && givenDiagonal !== null) {
    numbers[at + 27] = 1;
    numbers[at + 28] = choice(givenDiagonal, `${field}.diagonal`, constants.CORNERS);
  }
}

export const RAY_LENGTH = 10;
export function writeRay(numbers: Float64Array, at: number, x: number, y: number, angle: number, pitch: number, maxDistance: number, height: number | null, sprites: boolean, ignore: number | null): void {
  if (typeof x !== 'number') wrongType('x', 'a number', x);
  numbers[at] = x;
  if (typeof y !== 'number') wrongType('y', 'a number', y);
  numbers[at + 1] = y;
  if (typeof angle !== 'number') wrongType('angle', 'a number', angle);
  numbers[at + 2] = angle;
  if (typeof pitch !== 'number') wrongType('pitch', 'a number', pitch);
  numbers[at + 3] = pitch;
  if (typeof maxDistance !== 'number') wrongType('maxDistance', 'a number', maxDistance);
  numbers[at + 4] = maxDistance;
  numbers[at + 5] = 0;
  if (height !== undefined && height !== null) {
    numbers[at + 5] = 1;
    if (typeof height !== 'number') wrongType('height', 'a number', height);
    numbers[at + 6] = height;
  }
  numbers[at + 7] = sprites === true ? 1 : sprites === false ? 0 : wrongType('sprites', 'true or false', sprites);
  numbers[at + 8] = 0;
  if (ignore !== undefined && ignore !== null) {
    numbers[at + 8] = 1;
    if (typeof ignore !== 'number') wrongType('ignore', 'a number', ignore);
    if (!(ignore >= 0 && ignore <= 4294967295 && Number.isInteger(ignore))) outOfRange('ignore', "a whole number from 0 to 4294967295", ignore);
    numbers[at + 9] = ignore;
  }
}

export function readHit(numbers: Float64Array, at: number) {
  return { kind: constants.TARGETS[numbers[at]], distance: numbers[at + 1], x: numbers[at + 2], y: numbers[at + 3], z: numbers[at + 4], cell: { x: numbers[at + 5], y: numbers[at + 6] }, face: numbers[at + 7] === 0 ? null : constants.FACES[numbers[at + 8]], sprite: numbers[at + 9] === 0 ? null : { slot: numbers[at + 10], generation: numbers[at + 11] }, u: numbers[at + 12], v: numbers[at + 13] };
}

export function readCellHeights(numbers: Float64Array, at: number) {
  return { floor: numbers[at], ceiling: numbers[at + 1] };
}

export const BODY_LENGTH = 5;
export function writeBody(numbers: Float64Array, at: number, given: { radius?: number, feet?: number | null, height?: number, step?: number }): void {
  const { radius: givenRadius = 0.25, feet: givenFeet = null, height: givenHeight = 0.75, step: givenStep = 0.3 } = given;
  if (typeof givenRadius !== 'number') wrongType('radius', 'a number', givenRadius);
  numbers[at] = givenRadius;
  numbers[at + 1] = 0;
  if (givenFeet !== undefined && givenFeet !== null) {
    numbers[at + 1] = 1;
    if (typeof givenFeet !== 'number') wrongType('feet', 'a number', givenFeet);
    numbers[at + 2] = givenFeet;
  }
  if (typeof givenHeight !== 'number') wrongType('height', 'a number', givenHeight);
  numbers[at + 3] = givenHeight;
  if (typeof givenStep !== 'number') wrongType('step', 'a number', givenStep);
  numbers[at + 4] = givenStep;
}

export const DECAL_PLACE_LENGTH = 5;
export function writeDecalPlace(numbers: Float64Array, at: number, given: { cell: { x: number, y: number }, face: (typeof constants.FACES)[number], u: number, z: number }): void {
  const { cell: givenCell, face: givenFace, u: givenU, z: givenZ } = given;
  if (typeof givenCell !== 'object' || givenCell === null) wrongType('decal.at.cell', 'an object', givenCell);
  const { x: givenCellX, y: givenCellY } = givenCell;
  if (typeof givenCellX !== 'number') wrongType('cell.x', 'a number', givenCellX);
  numbers[at] = givenCellX;
  if (typeof givenCellY !== 'number') wrongType('cell.y', 'a number', givenCellY);
  numbers[at + 1] = givenCellY;
  numbers[at + 2] = choice(givenFace, 'decal.at.face', constants.FACES);
  if (typeof givenU !== 'number') wrongType('decal.at.u', 'a number', givenU);
  numbers[at + 3] = givenU;
  if (typeof givenZ !== 'number') wrongType('decal.at.z', 'a number', givenZ);
  numbers[at + 4] = givenZ;
}

export function readFooting(numbers: Float64Array, at: number) {
  return { x: numbers[at], y: numbers[at + 1], floor: numbers[at + 2], ceiling: numbers[at + 3] };
}

export const AUTOMAP_LENGTH = 15;
export function writeAutomap(numbers: Float64Array, at: number, given: { x?: number | null, y?: number | null, scale?: number, up?: number, all?: boolean, colors?: { background?: Color, low?: Color, high?: Color, ledge?: Color, wall?: Color, door?: Color, thin?: Color, camera?: Color } }): void {
  const { x: givenX = null, y: givenY = null, scale: givenScale = 4, up: givenUp = -1.5707963267948966, all: givenAll = false, colors: givenColors = { background: 'transparent', low: 0x262b44, high: 0x5a6988, ledge: 0x8b9bb4, wall: 0xc0cbdc, door: 0xe8903a, thin: 0x3fa9d0, camera: 0xff3b4e } } = given;
  numbers[at] = 0;
  if (givenX !== undefined && givenX !== null) {
    numbers[at] = 1;
    if (typeof givenX !== 'number') wrongType('x', 'a number', givenX);
    numbers[at + 1] = givenX;
  }
  numbers[at + 2] = 0;
  if (givenY !== undefined && givenY !== null) {
    numbers[at + 2] = 1;
    if (typeof givenY !== 'number') wrongType('y', 'a number', givenY);
    numbers[at + 3] = givenY;
  }
  if (typeof givenScale !== 'number') wrongType('scale', 'a number', givenScale);
  numbers[at + 4] = givenScale;
  if (typeof givenUp !== 'number') wrongType('up', 'a number', givenUp);
  numbers[at + 5] = givenUp;
  numbers[at + 6] = givenAll === true ? 1 : givenAll === false ? 0 : wrongType('all', 'true or false', givenAll);
  if (typeof givenColors !== 'object' || givenColors === null) wrongType('colors', 'an object', givenColors);
  const { background: givenColorsBackground = 'transparent', low: givenColorsLow = 0x262b44, high: givenColorsHigh = 0x5a6988, ledge: givenColorsLedge = 0x8b9bb4, wall: givenColorsWall = 0xc0cbdc, door: givenColorsDoor = 0xe8903a, thin: givenColorsThin = 0x3fa9d0, camera: givenColorsCamera = 0xff3b4e } = givenColors;
  numbers[at + 7] = pixelOf(givenColorsBackground, 'colors.background');
  numbers[at + 8] = pixelOf(givenColorsLow, 'colors.low');
  numbers[at + 9] = pixelOf(givenColorsHigh, 'colors.high');
  numbers[at + 10] = pixelOf(givenColorsLedge, 'colors.ledge');
  numbers[at + 11] = pixelOf(givenColorsWall, 'colors.wall');
  numbers[at + 12] = pixelOf(givenColorsDoor, 'colors.door');
  numbers[at + 13] = pixelOf(givenColorsThin, 'colors.thin');
  numbers[at + 14] = pixelOf(givenColorsCamera, 'colors.camera');
}

export const RANGE_LENGTH = 3;
export function writeRange(numbers: Float64Array, at: number, given: { rate: number, mode: (typeof constants.CYCLE_MODES)[number], length: number }, field: string): void {
  const { rate: givenRate, mode: givenMode, length: givenLength } = given;
  if (typeof givenRate !== 'number') wrongType(`${field}.rate`, 'a number', givenRate);
  if (!(givenRate >= -Number.MAX_VALUE && givenRate <= Number.MAX_VALUE)) outOfRange(`${field}.rate`, "a finite number", givenRate);
  numbers[at] = givenRate;
  numbers[at + 1] = choice(givenMode, `${field}.mode`, constants.CYCLE_MODES);
  if (typeof givenLength !== 'number') wrongType(`${field}.length`, 'a number', givenLength);
  if (!(givenLength >= 0 && givenLength <= 4294967295 && Number.isInteger(givenLength))) outOfRange(`${field}.length`, "a whole number from 0 to 4294967295", givenLength);
  numbers[at + 2] = givenLength;
}

export const RECT_CALL_LENGTH = 6;
export function writeRectCall(numbers: Float64Array, at: number, x: number, y: number, width: number, height: number, color: Color, order: number): void {
  if (typeof x !== 'number') wrongType('x', 'a number', x);
  if (!(x >= -Number.MAX_VALUE && x <= Number.MAX_VALUE)) outOfRange('x', "a finite number", x);
  numbers[at] = x;
  if (typeof y !== 'number') wrongType('y', 'a number', y);
  if (!(y >= -Number.MAX_VALUE && y <= Number.MAX_VALUE)) outOfRange('y', "a finite number", y);
  numbers[at + 1] = y;
  if (typeof width !== 'number') wrongType('width', 'a number', width);
  if (!(width >= -Number.MAX_VALUE && width <= Number.MAX_VALUE)) outOfRange('width', "a finite number", width);
  numbers[at + 2] = width;
  if (typeof height !== 'number') wrongType('height', 'a number', height);
  if (!(height >= -Number.MAX_VALUE && height <= Number.MAX_VALUE)) outOfRange('height', "a finite number", height);
  numbers[at + 3] = height;
  numbers[at + 4] = pixelOf(color, 'color');
  if (typeof order !== 'number') wrongType('order', 'a number', order);
  if (!(order >= -Number.MAX_VALUE && order <= Number.MAX_VALUE)) outOfRange('order', "a finite number", order);
  numbers[at + 5] = order;
}

export const LINE_CALL_LENGTH = 6;
export function writeLineCall(numbers: Float64Array, at: number, x0: number, y0: number, x1: number, y1: number, color: Color, order: number): void {
  if (typeof x0 !== 'number') wrongType('x0', 'a number', x0);
  if (!(x0 >= -Number.MAX_VALUE && x0 <= Number.MAX_VALUE)) outOfRange('x0', "a finite number", x0);
  numbers[at] = x0;
  if (typeof y0 !== 'number') wrongType('y0', 'a number', y0);
  if (!(y0 >= -Number.MAX_VALUE && y0 <= Number.MAX_VALUE)) outOfRange('y0', "a finite number", y0);
  numbers[at + 1] = y0;
  if (typeof x1 !== 'number') wrongType('x1', 'a number', x1);
  if (!(x1 >= -Number.MAX_VALUE && x1 <= Number.MAX_VALUE)) outOfRange('x1', "a finite number", x1);
  numbers[at + 2] = x1;
  if (typeof y1 !== 'number') wrongType('y1', 'a number', y1);
  if (!(y1 >= -Number.MAX_VALUE && y1 <= Number.MAX_VALUE)) outOfRange('y1', "a finite number", y1);
  numbers[at + 3] = y1;
  numbers[at + 4] = pixelOf(color, 'color');
  if (typeof order !== 'number') wrongType('order', 'a number', order);
  if (!(order >= -Number.MAX_VALUE && order <= Number.MAX_VALUE)) outOfRange('order', "a finite number", order);
  numbers[at + 5] = order;
}

export const TEXT_CALL_LENGTH = 11;
export function writeTextCall(numbers: Float64Array, at: number, length: number, font: number, x: number, y: number, color: Color, options: { order?: number, scale?: number, align?: (typeof constants.ALIGNMENTS)[number], outline?: Color, wrap?: number | null }): void {
  if (typeof length !== 'number') wrongType('length', 'a number', length);
  if (!(length >= 0 && length <= 4294967295 && Number.isInteger(length))) outOfRange('length', "a whole number from 0 to 4294967295", length);
  numbers[at] = length;
  if (typeof font !== 'number') wrongType('font', 'a number', font);
  if (!(font >= 0 && font <= 4294967295 && Number.isInteger(font))) outOfRange('font', "a whole number from 0 to 4294967295", font);
  numbers[at + 1] = font;
  if (typeof x !== 'number') wrongType('x', 'a number', x);
  if (!(x >= -Number.MAX_VALUE && x <= Number.MAX_VALUE)) outOfRange('x', "a finite number", x);
  numbers[at + 2] = x;
  if (typeof y !== 'number') wrongType('y', 'a number', y);
  if (!(y >= -Number.MAX_VALUE && y <= Number.MAX_VALUE)) outOfRange('y', "a finite number", y);
  numbers[at + 3] = y;
  numbers[at + 4] = pixelOf(color, 'color');
  if (typeof options !== 'object' || options === null) wrongType('options', 'an object', options);
  const { order: optionsOrder = 0, scale: optionsScale = 1, align: optionsAlign = 'left', outline: optionsOutline = 'transparent', wrap: optionsWrap = null } = options;
  if (typeof optionsOrder !== 'number') wrongType('order', 'a number', optionsOrder);
  if (!(optionsOrder >= -Number.MAX_VALUE && optionsOrder <= Number.MAX_VALUE)) outOfRange('order', "a finite number", optionsOrder);
  numbers[at + 5] = optionsOrder;
  if (typeof optionsScale !== 'number') wrongType('scale', 'a number', optionsScale);
  if (!(optionsScale >= 1 && optionsScale <= 1024 && Number.isInteger(optionsScale))) outOfRange('scale', "a whole number from 1 to 1024", optionsScale);
  numbers[at + 6] = optionsScale;
  numbers[at + 7] = choice(optionsAlign, 'align', constants.ALIGNMENTS);
  numbers[at + 8] = pixelOf(optionsOutline, 'outline');
  numbers[at + 9] = 0;
  if (optionsWrap !== undefined && optionsWrap !== null) {
    numbers[at + 9] = 1;
    if (typeof optionsWrap !== 'number') wrongType('wrap', 'a number', optionsWrap);
    if (!(optionsWrap >= 0 && optionsWrap <= Number.MAX_VALUE)) outOfRange('wrap', "finite and at least 0", optionsWrap);
    numbers[at + 10] = optionsWrap;
  }
}

export const MEASURE_CALL_LENGTH = 6;
export function writeMeasureCall(numbers: Float64Array, at: number, options: { order?: number, scale?: number, align?: (typeof constants.ALIGNMENTS)[number], outline?: Color, wrap?: number | null }): void {
  if (typeof options !== 'object' || options === null) wrongType('options', 'an object', options);
  const { order: optionsOrder = 0, scale: optionsScale = 1, align: optionsAlign = 'left', outline: optionsOutline = 'transparent', wrap: optionsWrap = null } = options;
  if (typeof optionsOrder !== 'number') wrongType('order', 'a number', optionsOrder);
  if (!(optionsOrder >= -Number.MAX_VALUE && optionsOrder <= Number.MAX_VALUE)) outOfRange('order', "a finite number", optionsOrder);
  numbers[at] = optionsOrder;
  if (typeof optionsScale !== 'number') wrongType('scale', 'a number', optionsScale);
  if (!(optionsScale >= 1 && optionsScale <= 1024 && Number.isInteger(optionsScale))) outOfRange('scale', "a whole number from 1 to 1024", optionsScale);
  numbers[at + 1] = optionsScale;
  numbers[at + 2] = choice(optionsAlign, 'align', constants.ALIGNMENTS);
  numbers[at + 3] = pixelOf(optionsOutline, 'outline');
  numbers[at + 4] = 0;
  if (optionsWrap !== undefined && optionsWrap !== null) {
    numbers[at + 4] = 1;
    if (typeof optionsWrap !== 'number') wrongType('wrap', 'a number', optionsWrap);
    if (!(optionsWrap >= 0 && optionsWrap <= Number.MAX_VALUE)) outOfRange('wrap', "finite and at least 0", optionsWrap);
    numbers[at + 5] = optionsWrap;
  }
}

export function readTextSize(numbers: Float64Array, at: number) {
  return { width: numbers[at], height: numbers[at + 1] };
}

export const GLYPH_LENGTH = 7;
export function writeGlyph(numbers: Float64Array, at: number, given: { crop: { x: number, y: number, width: number, height: number }, offset: { x: number, y: number }, advance: number }, field: string): void {
  const { crop: givenCrop, offset: givenOffset, advance: givenAdvance } = given;
  if (typeof givenCrop !== 'object' || givenCrop === null) wrongType(`${field}.crop`, 'an object', givenCrop);
  const { x: givenCropX, y: givenCropY, width: givenCropWidth, height: givenCropHeight } = givenCrop;
  if (typeof givenCropX !== 'number') wrongType(`${field}.crop.x`, 'a number', givenCropX);
  if (!(givenCropX >= -Number.MAX_VALUE && givenCropX <= Number.MAX_VALUE)) outOfRange(`${field}.crop.x`, "a finite number", givenCropX);
  numbers[at] = givenCropX;
  if (typeof givenCropY !== 'number') wrongType(`${field}.crop.y`, 'a number', givenCropY);
  if (!(givenCropY >= -Number.MAX_VALUE && givenCropY <= Number.MAX_VALUE)) outOfRange(`${field}.crop.y`, "a finite number", givenCropY);
  numbers[at + 1] = givenCropY;
  if (typeof givenCropWidth !== 'number') wrongType(`${field}.crop.width`, 'a number', givenCropWidth);
  if (!(givenCropWidth >= 0 && givenCropWidth <= 4294967295 && Number.isInteger(givenCropWidth))) outOfRange(`${field}.crop.width`, "a whole number from 0 to 4294967295", givenCropWidth);
  numbers[at + 2] = givenCropWidth;
  if (typeof givenCropHeight !== 'number') wrongType(`${field}.crop.height`, 'a number', givenCropHeight);
  if (!(givenCropHeight >= 0 && givenCropHeight <= 4294967295 && Number.isInteger(givenCropHeight))) outOfRange(`${field}.crop.height`, "a whole number from 0 to 4294967295", givenCropHeight);
  numbers[at + 3] = givenCropHeight;
  if (typeof givenOffset !== 'object' || givenOffset === null) wrongType(`${field}.offset`, 'an object', givenOffset);
  const { x: givenOffsetX, y: givenOffsetY } = givenOffset;
  if (typeof givenOffsetX !== 'number') wrongType(`${field}.offset.x`, 'a number', givenOffsetX);
  if (!(givenOffsetX >= -32768 && givenOffsetX <= 32768 && Number.isInteger(givenOffsetX))) outOfRange(`${field}.offset.x`, "a whole number from -32768 to 32768", givenOffsetX);
  numbers[at + 4] = givenOffsetX;
  if (typeof givenOffsetY !== 'number') wrongType(`${field}.offset.y`, 'a number', givenOffsetY);
  if (!(givenOffsetY >= -32768 && givenOffsetY <= 32768 && Number.isInteger(givenOffsetY))) outOfRange(`${field}.offset.y`, "a whole number from -32768 to 32768", givenOffsetY);
  numbers[at + 5] = givenOffsetY;
  if (typeof givenAdvance !== 'number') wrongType(`${field}.advance`, 'a number', givenAdvance);
  if (!(givenAdvance >= -32768 && givenAdvance <= 32768 && Number.isInteger(givenAdvance))) outOfRange(`${field}.advance`, "a whole number from -32768 to 32768", givenAdvance);
  numbers[at + 6] = givenAdvance;
}

export const TEXTURE_CALL_LENGTH = 29;
export function writeTextureCall(numbers: Float64Array, at: number, x: number, y: number, options: { order?: number, crop?: { x: number, y: number, width: number, height: number } | null, region?: { crop: { x: number, y: number, width: number, height: number }, pivot?: { x: number, y: number } | null } | null, width?: number | null, height?: number | null, flipX?: boolean, flipY?: boolean, rotation?: number, opacity?: number, tint?: Color, flash?: Color, blend?: (typeof constants.BLENDS)[number], maskX?: number, maskY?: number }): void {
  if (typeof x !== 'number') wrongType('x', 'a number', x);
  if (!(x >= -Number.MAX_VALUE && x <= Number.MAX_VALUE)) outOfRange('x', "a finite number", x);
  numbers[at] = x;
  if (typeof y !== 'number') wrongType('y', 'a number', y);
  if (!(y >= -Number.MAX_VALUE && y <= Number.MAX_VALUE)) outOfRange('y', "a finite number", y);
  numbers[at + 1] = y;
  if (typeof options !== 'object' || options === null) wrongType('options', 'an object', options);
  const { order: optionsOrder = 0, crop: optionsCrop = null, region: optionsRegion = null, width: optionsWidth = null, height: optionsHeight = null, flipX: optionsFlipX = false, flipY: optionsFlipY = false, rotation: optionsRotation = 0, opacity: optionsOpacity = 1, tint: optionsTint = 0xffffff, flash: optionsFlash = 'transparent', blend: optionsBlend = 'alpha', maskX: optionsMaskX = 0, maskY: optionsMaskY = 0 } = options;
  if (typeof optionsOrder !== 'number') wrongType('order', 'a number', optionsOrder);
  if (!(optionsOrder >= -Number.MAX_VALUE && optionsOrder <= Number.MAX_VALUE)) outOfRange('order', "a finite number", optionsOrder);
  numbers[at + 2] = optionsOrder;
  numbers[at + 3] = 0;
  if (optionsCrop !== undefined && optionsCrop !== null) {
    numbers[at + 3] = 1;
    if (typeof optionsCrop !== 'object' || optionsCrop === null) wrongType('crop', 'an object', optionsCrop);
    const { x: optionsCropX, y: optionsCropY, width: optionsCropWidth, height: optionsCropHeight } = optionsCrop;
    if (typeof optionsCropX !== 'number') wrongType('crop.x', 'a number', optionsCropX);
    if (!(optionsCropX >= -Number.MAX_VALUE && optionsCropX <= Number.MAX_VALUE)) outOfRange('crop.x', "a finite number", optionsCropX);
    numbers[at + 4] = optionsCropX;
    if (typeof optionsCropY !== 'number') wrongType('crop.y', 'a number', optionsCropY);
    if (!(optionsCropY >= -Number.MAX_VALUE && optionsCropY <= Number.MAX_VALUE)) outOfRange('crop.y', "a finite number", optionsCropY);
    numbers[at + 5] = optionsCropY;
    if (typeof optionsCropWidth !== 'number') wrongType('crop.width', 'a number', optionsCropWidth);
    if (!(optionsCropWidth >= 0 && optionsCropWidth <= 4294967295 && Number.isInteger(optionsCropWidth))) outOfRange('crop.width', "a whole number from 0 to 4294967295", optionsCropWidth);
    numbers[at + 6] = optionsCropWidth;
    if (typeof optionsCropHeight !== 'number') wrongType('crop.height', 'a number', optionsCropHeight);
    if (!(optionsCropHeight >= 0 && optionsCropHeight <= 4294967295 && Number.isInteger(optionsCropHeight))) outOfRange('crop.height', "a whole number from 0 to 4294967295", optionsCropHeight);
    numbers[at + 7] = optionsCropHeight;
  }
  numbers[at + 8] = 0;
  if (optionsRegion !== undefined && optionsRegion !== null) {
    numbers[at + 8] = 1;
    if (typeof optionsRegion !== 'object' || optionsRegion === null) wrongType('region', 'an object', optionsRegion);
    const { crop: optionsRegionCrop, pivot: optionsRegionPivot } = optionsRegion;
    if (typeof optionsRegionCrop !== 'object' || optionsRegionCrop === null) wrongType('region.crop', 'an object', optionsRegionCrop);
    const { x: optionsRegionCropX, y: optionsRegionCropY, width: optionsRegionCropWidth, height: optionsRegionCropHeight } = optionsRegionCrop;
    if (typeof optionsRegionCropX !== 'number') wrongType('crop.x', 'a number', optionsRegionCropX);
    if (!(optionsRegionCropX >= -Number.MAX_VALUE && optionsRegionCropX <= Number.MAX_VALUE)) outOfRange('crop.x', "a finite number", optionsRegionCropX);
    numbers[at + 9] = optionsRegionCropX;
    if (typeof optionsRegionCropY !== 'number') wrongType('crop.y', 'a number', optionsRegionCropY);
    if (!(optionsRegionCropY >= -Number.MAX_VALUE && optionsRegionCropY <= Number.MAX_VALUE)) outOfRange('crop.y', "a finite number", optionsRegionCropY);
    numbers[at + 10] = optionsRegionCropY;
    if (typeof optionsRegionCropWidth !== 'number') wrongType('crop.width', 'a number', optionsRegionCropWidth);
    if (!(optionsRegionCropWidth >= 0 && optionsRegionCropWidth <= 4294967295 && Number.isInteger(optionsRegionCropWidth))) outOfRange('crop.width', "a whole number from 0 to 4294967295", optionsRegionCropWidth);
    numbers[at + 11] = optionsRegionCropWidth;
    if (typeof optionsRegionCropHeight !== 'number') wrongType('crop.height', 'a number', optionsRegionCropHeight);
    if (!(optionsRegionCropHeight >= 0 && optionsRegionCropHeight <= 4294967295 && Number.isInteger(optionsRegionCropHeight))) outOfRange('crop.height', "a whole number from 0 to 4294967295", optionsRegionCropHeight);
    numbers[at + 12] = optionsRegionCropHeight;
    numbers[at + 13] = 0;
    if (optionsRegionPivot !== undefined && optionsRegionPivot !== null) {
      numbers[at + 13] = 1;
      if (typeof optionsRegionPivot !== 'object' || optionsRegionPivot === null) wrongType('region.pivot', 'an object', optionsRegionPivot);
      const { x: optionsRegionPivotX, y: optionsRegionPivotY } = optionsRegionPivot;
      if (typeof optionsRegionPivotX !== 'number') wrongType('pivot.x', 'a number', optionsRegionPivotX);
      if (!(optionsRegionPivotX >= -Number.MAX_VALUE && optionsRegionPivotX <= Number.MAX_VALUE)) outOfRange('pivot.x', "a finite number", optionsRegionPivotX);
      numbers[at + 14] = optionsRegionPivotX;
      if (typeof optionsRegionPivotY !== 'number') wrongType('pivot.y', 'a number', optionsRegionPivotY);
      if (!(optionsRegionPivotY >= -Number.MAX_VALUE && optionsRegionPivotY <= Number.MAX_VALUE)) outOfRange('pivot.y', "a finite number", optionsRegionPivotY);
      numbers[at + 15] = optionsRegionPivotY;
    }
  }
  numbers[at + 16] = 0;
  if (optionsWidth !== undefined && optionsWidth !== null) {
    numbers[at + 16] = 1;
    if (typeof optionsWidth !== 'number') wrongType('width', 'a number', optionsWidth);
    if (!(optionsWidth >= -Number.MAX_VALUE && optionsWidth <= Number.MAX_VALUE)) outOfRange('width', "a finite number", optionsWidth);
    numbers[at + 17] = optionsWidth;
  }
  numbers[at + 18] = 0;
  if (optionsHeight !== undefined && optionsHeight !== null) {
    numbers[at + 18] = 1;
    if (typeof optionsHeight !== 'number') wrongType('height', 'a number', optionsHeight);
    if (!(optionsHeight >= -Number.MAX_VALUE && optionsHeight <= Number.MAX_VALUE)) outOfRange('height', "a finite number", optionsHeight);
    numbers[at + 19] = optionsHeight;
  }
  numbers[at + 20] = optionsFlipX === true ? 1 : optionsFlipX === false ? 0 : wrongType('flipX', 'true or false', optionsFlipX);
  numbers[at + 21] = optionsFlipY === true ? 1 : optionsFlipY === false ? 0 : wrongType('flipY', 'true or false', optionsFlipY);
  if (typeof optionsRotation !== 'number') wrongType('rotation', 'a number', optionsRotation);
  if (!(optionsRotation >= -Number.MAX_VALUE && optionsRotation <= Number.MAX_VALUE)) outOfRange('rotation', "a finite number", optionsRotation);
  numbers[at + 22] = optionsRotation;
  if (typeof optionsOpacity !== 'number') wrongType('opacity', 'a number', optionsOpacity);
  if (!(optionsOpacity >= 0 && optionsOpacity <= 1)) outOfRange('opacity', "from 0 to 1", optionsOpacity);
  numbers[at + 23] = optionsOpacity;
  numbers[at + 24] = pixelOf(optionsTint, 'tint');
  numbers[at + 25] = pixelOf(optionsFlash, 'flash');
  numbers[at + 26] = choice(optionsBlend, 'blend', constants.BLENDS);
  if (typeof optionsMaskX !== 'number') wrongType('maskX', 'a number', optionsMaskX);
  if (!(optionsMaskX >= -Number.MAX_VALUE && optionsMaskX <= Number.MAX_VALUE)) outOfRange('maskX', "a finite number", optionsMaskX);
  numbers[at + 27] = optionsMaskX;
  if (typeof optionsMaskY !== 'number') wrongType('maskY', 'a number', optionsMaskY);
  if (!(optionsMaskY >= -Number.MAX_VALUE && optionsMaskY <= Number.MAX_VALUE)) outOfRange('maskY', "a finite number", optionsMaskY);
  numbers[at + 28] = optionsMaskY;
}

export const IMAGE_CALL_LENGTH = 32;
export function writeImageCall(numbers: Float64Array, at: number, source: number, mask: number | null, x: number, y: number, options: { order?: number, crop?: { x: number, y: number, width: number, height: number } | null, region?: { crop: { x: number, y: number, width: number, height: number }, pivot?: { x: number, y: number } | null } | null, width?: number | null, height?: number | null, flipX?: boolean, flipY?: boolean, rotation?: number, opacity?: number, tint?: Color, flash?: Color, blend?: (typeof constants.BLENDS)[number], maskX?: number, maskY?: number }): void {
  if (typeof source !== 'number') wrongType('source', 'a number', source);
  if (!(source >= 0 && source <= 4294967295 && Number.isInteger(source))) outOfRange('source', "a whole number from 0 to 4294967295", source);
  numbers[at] = source;
  numbers[at + 1] = 0;
  if (mask !== undefined && mask !== null) {
    numbers[at + 1] = 1;
    if (typeof mask !== 'number') wrongType('mask', 'a number', mask);
    if (!(mask >= 0 && mask <= 4294967295 && Number.isInteger(mask))) outOfRange('mask', "a whole number from 0 to 4294967295", mask);
    numbers[at + 2] = mask;
  }
  if (typeof x !== 'number') wrongType('x', 'a number', x);
  if (!(x >= -Number.MAX_VALUE && x <= Number.MAX_VALUE)) outOfRange('x', "a finite number", x);
  numbers[at + 3] = x;
  if (typeof y !== 'number') wrongType('y', 'a number', y);
  if (!(y >= -Number.MAX_VALUE && y <= Number.MAX_VALUE)) outOfRange('y', "a finite number", y);
  numbers[at + 4] = y;
  if (typeof options !== 'object' || options === null) wrongType('options', 'an object', options);
  const { order: optionsOrder = 0, crop: optionsCrop = null, region: optionsRegion = null, width: optionsWidth = null, height: optionsHeight = null, flipX: optionsFlipX = false, flipY: optionsFlipY = false, rotation: optionsRotation = 0, opacity: optionsOpacity = 1, tint: optionsTint = 0xffffff, flash: optionsFlash = 'transparent', blend: optionsBlend = 'alpha', maskX: optionsMaskX = 0, maskY: optionsMaskY = 0 } = options;
  if (typeof optionsOrder !== 'number') wrongType('order', 'a number', optionsOrder);
  if (!(optionsOrder >= -Number.MAX_VALUE && optionsOrder <= Number.MAX_VALUE)) outOfRange('order', "a finite number", optionsOrder);
  numbers[at + 5] = optionsOrder;
  numbers[at + 6] = 0;
  if (optionsCrop !== undefined && optionsCrop !== null) {
    numbers[at + 6] = 1;
    if (typeof optionsCrop !== 'object' || optionsCrop === null) wrongType('crop', 'an object', optionsCrop);
    const { x: optionsCropX, y: optionsCropY, width: optionsCropWidth, height: optionsCropHeight } = optionsCrop;
    if (typeof optionsCropX !== 'number') wrongType('crop.x', 'a number', optionsCropX);
    if (!(optionsCropX >= -Number.MAX_VALUE && optionsCropX <= Number.MAX_VALUE)) outOfRange('crop.x', "a finite number", optionsCropX);
    numbers[at + 7] = optionsCropX;
    if (typeof optionsCropY !== 'number') wrongType('crop.y', 'a number', optionsCropY);
    if (!(optionsCropY >= -Number.MAX_VALUE && optionsCropY <= Number.MAX_VALUE)) outOfRange('crop.y', "a finite number", optionsCropY);
    numbers[at + 8] = optionsCropY;
    if (typeof optionsCropWidth !== 'number') wrongType('crop.width', 'a number', optionsCropWidth);
    if (!(optionsCropWidth >= 0 && optionsCropWidth <= 4294967295 && Number.isInteger(optionsCropWidth))) outOfRange('crop.width', "a whole number from 0 to 4294967295", optionsCropWidth);
    numbers[at + 9] = optionsCropWidth;
    if (typeof optionsCropHeight !== 'number') wrongType('crop.height', 'a number', optionsCropHeight);
    if (!(optionsCropHeight >= 0 && optionsCropHeight <= 4294967295 && Number.isInteger(optionsCropHeight))) outOfRange('crop.height', "a whole number from 0 to 4294967295", optionsCropHeight);
    numbers[at + 10] = optionsCropHeight;
  }
  numbers[at + 11] = 0;
  if (optionsRegion !== undefined && optionsRegion !== null) {
    numbers[at + 11] = 1;
    if (typeof optionsRegion !== 'object' || optionsRegion === null) wrongType('region', 'an object', optionsRegion);
    const { crop: optionsRegionCrop, pivot: optionsRegionPivot } = optionsRegion;
    if (typeof optionsRegionCrop !== 'object' || optionsRegionCrop === null) wrongType('region.crop', 'an object', optionsRegionCrop);
    const { x: optionsRegionCropX, y: optionsRegionCropY, width: optionsRegionCropWidth, height: optionsRegionCropHeight } = optionsRegionCrop;
    if (typeof optionsRegionCropX !== 'number') wrongType('crop.x', 'a number', optionsRegionCropX);
    if (!(optionsRegionCropX >= -Number.MAX_VALUE && optionsRegionCropX <= Number.MAX_VALUE)) outOfRange('crop.x', "a finite number", optionsRegionCropX);
    numbers[at + 12] = optionsRegionCropX;
    if (typeof optionsRegionCropY !== 'number') wrongType('crop.y', 'a number', optionsRegionCropY);
    if (!(optionsRegionCropY >= -Number.MAX_VALUE && optionsRegionCropY <= Number.MAX_VALUE)) outOfRange('crop.y', "a finite number", optionsRegionCropY);
    numbers[at + 13] = optionsRegionCropY;
    if (typeof optionsRegionCropWidth !== 'number') wrongType('crop.width', 'a number', optionsRegionCropWidth);
    if (!(optionsRegionCropWidth >= 0 && optionsRegionCropWidth <= 4294967295 && Number.isInteger(optionsRegionCropWidth))) outOfRange('crop.width', "a whole number from 0 to 4294967295", optionsRegionCropWidth);
    numbers[at + 14] = optionsRegionCropWidth;
    if (typeof optionsRegionCropHeight !== 'number') wrongType('crop.height', 'a number', optionsRegionCropHeight);
    if (!(optionsRegionCropHeight >= 0 && optionsRegionCropHeight <= 4294967295 && Number.isInteger(optionsRegionCropHeight))) outOfRange('crop.height', "a whole number from 0 to 4294967295", optionsRegionCropHeight);
    numbers[at + 15] = optionsRegionCropHeight;
    numbers[at + 16] = 0;
    if (optionsRegionPivot !== undefined && optionsRegionPivot !== null) {
      numbers[at + 16] = 1;
      if (typeof optionsRegionPivot !== 'object' || optionsRegionPivot === null) wrongType('region.pivot', 'an object', optionsRegionPivot);
      const { x: optionsRegionPivotX, y: optionsRegionPivotY } = optionsRegionPivot;
      if (typeof optionsRegionPivotX !== 'number') wrongType('pivot.x', 'a number', optionsRegionPivotX);
      if (!(optionsRegionPivotX >= -Number.MAX_VALUE && optionsRegionPivotX <= Number.MAX_VALUE)) outOfRange('pivot.x', "a finite number", optionsRegionPivotX);
      numbers[at + 17] = optionsRegionPivotX;
      if (typeof optionsRegionPivotY !== 'number') wrongType('pivot.y', 'a number', optionsRegionPivotY);
      if (!(optionsRegionPivotY >= -Number.MAX_VALUE && optionsRegionPivotY <= Number.MAX_VALUE)) outOfRange('pivot.y', "a finite number", optionsRegionPivotY);
      numbers[at + 18] = optionsRegionPivotY;
    }
  }
  numbers[at + 19] = 0;
  if (optionsWidth !== undefined && optionsWidth !== null) {
    numbers[at + 19] = 1;
    if (typeof optionsWidth !== 'number') wrongType('width', 'a number', optionsWidth);
    if (!(optionsWidth >= -Number.MAX_VALUE && optionsWidth <= Number.MAX_VALUE)) outOfRange('width', "a finite number", optionsWidth);
    numbers[at + 20] = optionsWidth;
  }
  numbers[at + 21] = 0;
  if (optionsHeight !== undefined && optionsHeight !== null) {
    numbers[at + 21] = 1;
    if (typeof optionsHeight !== 'number') wrongType('height', 'a number', optionsHeight);
    if (!(optionsHeight >= -Number.MAX_VALUE && optionsHeight <= Number.MAX_VALUE)) outOfRange('height', "a finite number", optionsHeight);
    numbers[at + 22] = optionsHeight;
  }
  numbers[at + 23] = optionsFlipX === true ? 1 : optionsFlipX === false ? 0 : wrongType('flipX', 'true or false', optionsFlipX);
  numbers[at + 24] = optionsFlipY === true ? 1 : optionsFlipY === false ? 0 : wrongType('flipY', 'true or false', optionsFlipY);
  if (typeof optionsRotation !== 'number') wrongType('rotation', 'a number', optionsRotation);
  if (!(optionsRotation >= -Number.MAX_VALUE && optionsRotation <= Number.MAX_VALUE)) outOfRange('rotation', "a finite number", optionsRotation);
  numbers[at + 25] = optionsRotation;
  if (typeof optionsOpacity !== 'number') wrongType('opacity', 'a number', optionsOpacity);
  if (!(optionsOpacity >= 0 && optionsOpacity <= 1)) outOfRange('opacity', "from 0 to 1", optionsOpacity);
  numbers[at + 26] = optionsOpacity;
  numbers[at + 27] = pixelOf(optionsTint, 'tint');
  numbers[at + 28] = pixelOf(optionsFlash, 'flash');
  numbers[at + 29] = choice(optionsBlend, 'blend', constants.BLENDS);
  if (typeof optionsMaskX !== 'number') wrongType('maskX', 'a number', optionsMaskX);
  if (!(optionsMaskX >= -Number.MAX_VALUE && optionsMaskX <= Number.MAX_VALUE)) outOfRange('maskX', "a finite number", optionsMaskX);
  numbers[at + 30] = optionsMaskX;
  if (typeof optionsMaskY !== 'number') wrongType('maskY', 'a number', optionsMaskY);
  if (!(optionsMaskY >= -Number.MAX_VALUE && optionsMaskY <= Number.MAX_VALUE)) outOfRange('maskY', "a finite number", optionsMaskY);
  numbers[at + 31] = optionsMaskY;
}

export const PLAIN_IMAGE_CALL_LENGTH = 3;
export function writePlainImageCall(numbers: Float64Array, at: number, source: number, x: number, y: number): void {
  if (typeof source !== 'number') wrongType('source', 'a number', source);
  if (!(source >= 0 && source <= 4294967295 && Number.isInteger(source))) outOfRange('source', "a whole number from 0 to 4294967295", source);
  numbers[at] = source;
  if (typeof x !== 'number') wrongType('x', 'a number', x);
  if (!(x >= -Number.MAX_VALUE && x <= Number.MAX_VALUE)) outOfRange('x', "a finite number", x);
  numbers[at + 1] = x;
  if (typeof y !== 'number') wrongType('y', 'a number', y);
  if (!(y >= -Number.MAX_VALUE && y <= Number.MAX_VALUE)) outOfRange('y', "a finite number", y);
  numbers[at + 2] = y;
}
