import { type Draft, keyOf } from './draft';
import { Layout } from './layout';

/** The draft with its text typed anew, and its marks moved with their rows. The edit ends at `caret`. */
export function retyped(draft: Draft, text: string, caret: number): Draft {
  // Rows are often alike, so only the caret can tell which of them is the new one.
  const latest = caret - Math.max(0, text.length - draft.text.length);
  let start = 0;
  while (start < latest && text[start] === draft.text[start]) start++;
  const [headWas, head] = [draft.text, text].map((each) => new Layout(each).head.length);
  const before = text.slice(0, start).split('\n');
  const firstMoved = before.length - (before.at(-1) ? 0 : 1) - Math.min(headWas, head);
  const added = text.split('\n').length - head - (draft.text.split('\n').length - headWas);
  if (added === 0 || firstMoved < 0) return { ...draft, text };
  const marks = Object.entries(draft.marks).flatMap(([key, mark]) => {
    const [x, y] = key.split(',').map(Number);
    if (y < firstMoved) return [[key, mark]];
    return y + added < firstMoved ? [] : [[keyOf(x, y + added), mark]];
  });
  return { ...draft, text, marks: Object.fromEntries(marks) };
}
