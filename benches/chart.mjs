// The README's chart.

const [LEFT, ROW, LONGEST] = [250, 34, 400];

/** An SVG of one bar for each `{ label, ratio }`, beside plain JavaScript's 1×. */
export function chartOf(results) {
  const bars = [{ label: 'Plain JavaScript', ratio: 1 }, ...results];
  const unit = LONGEST / Math.max(...bars.map(({ ratio }) => ratio));
  const rows = bars.map(({ label, ratio }, place) => {
    const [y, length] = [52 + place * ROW, Math.round(ratio * unit)];
    return `  <text x="${LEFT - 12}" y="${y + 17}" text-anchor="end">${label}</text>
  <rect x="${LEFT}" y="${y}" width="${length}" height="24" fill="${place ? '#ffb347' : '#7d76a8'}"/>
  <text x="${LEFT + length + 8}" y="${y + 17}" font-weight="bold">${ratio.toFixed(1)}×</text>`;
  });
  const [width, height] = [LEFT + LONGEST + 70, 62 + bars.length * ROW];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="14" fill="#f4efff">
  <title>Frames drawn in the time that plain JavaScript takes for one</title>
  <rect width="${width}" height="${height}" rx="8" fill="#1b1633"/>
  <text x="20" y="32" font-size="16" font-weight="bold">Frames drawn in the time that plain JavaScript takes for one</text>
${rows.join('\n')}
</svg>
`;
}
