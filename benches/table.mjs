// Markdown tables, to paste into docs/performance.md.

export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHead(...titles) {
  console.log(`\n| ${titles.join(' | ')} |\n|${'---|'.repeat(titles.length)}`);
}
