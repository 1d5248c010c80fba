// The level editor's heights and lights, while its text is typed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importPageSource } from '../../scripts/page-source.mjs';

const { retyped } = await importPageSource('raycast/editor/retype');
const marks = { '1,1': { height: 1 }, '1,2': { height: 2 } };
const draft = { text: 'F 1,2,3\n\n111\n101\n101\n111\n', marks, files: {} };

/** The row of each height, after the text has become `typed`, in which a bar stands for the caret. */
const rowsAfter = (typed) =>
  Object.entries(retyped(draft, typed.replace('|', ''), typed.indexOf('|')).marks)
    .map(([key, { height }]) => `${height} in ${key}`)
    .join(' and ');

for (const [edit, typed, rows] of [
  ['Enter after the first of two like rows', 'F 1,2,3\n\n111\n101\n|\n101\n111\n', '1 in 1,1 and 2 in 1,3'],
  ['a like row pasted before both', 'F 1,2,3\n\n111\n101\n|101\n101\n111\n', '1 in 1,2 and 2 in 1,3'],
  ['a like row pasted after both', 'F 1,2,3\n\n111\n101\n101\n101\n|111\n', '1 in 1,1 and 2 in 1,2'],
  ['the first of them deleted', 'F 1,2,3\n\n111\n|101\n111\n', '2 in 1,1'],
  ['the second deleted', 'F 1,2,3\n\n111\n101|\n111\n', '1 in 1,1'],
  ['a row begun on the blank line above', 'F 1,2,3\n1|\n111\n101\n101\n111\n', '1 in 1,2 and 2 in 1,3'],
  ['a line added to the header', 'F 1,2,3\n|\n\n111\n101\n101\n111\n', '1 in 1,1 and 2 in 1,2'],
  ['a cell changed', 'F 1,2,3\n\n111\n12|1\n101\n111\n', '1 in 1,1 and 2 in 1,2'],
]) {
  test(`marks stay with their rows: ${edit}`, () => assert.equal(rowsAfter(typed), rows));
}
