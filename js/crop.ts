import * as check from './check.js';

/** Refuses a rectangle that is not whole texels within an image. It builds a field's name only to refuse it. */
export function checkCrop(
  crop: { x: number; y: number; width: number; height: number },
  field: string,
  imageWidth: number,
  imageHeight: number,
): void {
  const { x, y, width, height } = check.object(crop, field);
  if (fits(x, width, imageWidth) && fits(y, height, imageHeight)) return;
  check.integer(x, `${field}.x`, 0, imageWidth - 1);
  check.integer(y, `${field}.y`, 0, imageHeight - 1);
  check.integer(width, `${field}.width`, 1, imageWidth - x);
  check.integer(height, `${field}.height`, 1, imageHeight - y);
}

const fits = (start: number, length: number, side: number): boolean =>
  Number.isInteger(start) && Number.isInteger(length) && start >= 0 && length >= 1 && start + length <= side;
