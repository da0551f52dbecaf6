import type { TermPlot } from '../../shared/language/services/hover';
import { roundForSpan } from '../../shared/text/numbers';
import { getThemeColour } from '../charts/theme';

const [WIDTH, HEIGHT] = [300, 92];
const [LEFT, RIGHT, TOP, BOTTOM] = [18, WIDTH - 8, 6, HEIGHT - 20];
const TICK_FRACTIONS = [0, 0.25, 0.5, 0.75, 1];

/**
 * Returns a data URL of an SVG plot of `curves`. The SVG contains only numbers and colours, never user text.
 */
export function createTermPreviewUrl({ min, max, curves }: TermPlot): string {
  const formatX = (fraction: number): string => (LEFT + fraction * (RIGHT - LEFT)).toFixed(1);
  const formatPoint = ([x, y]: readonly [number, number]): string =>
    `${formatX((x - min) / (max - min))},${(BOTTOM - y * (BOTTOM - TOP)).toFixed(1)}`;
  const [accentColour, mutedColour, borderColour] = ['--accent', '--text-muted', '--border-strong'].map(
    (token) => getThemeColour(token),
  );
  const polylines = curves
    .toSorted((a, b) => Number(a.highlighted) - Number(b.highlighted))
    .map(({ vertices, highlighted }) => {
      const baselineVertices = [
        [vertices[0][0], 0],
        ...vertices,
        [vertices[vertices.length - 1][0], 0],
      ] as const;
      const styleAttributes = highlighted
        ? `stroke="${accentColour}" stroke-width="1.5" fill="${accentColour}" fill-opacity="0.18"`
        : `stroke="${borderColour}" fill="none"`;
      return `<polyline points="${baselineVertices.map(formatPoint).join(' ')}" ${styleAttributes}/>`;
    });
  const labels = TICK_FRACTIONS.map((fraction) => {
    const anchor = fraction === 1 ? 'end' : fraction === 0 ? 'start' : 'middle';
    return `<text x="${formatX(fraction)}" y="${HEIGHT - 5}" text-anchor="${anchor}">${roundForSpan(min + fraction * (max - min), max - min)}</text>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" font-family="sans-serif" font-size="11" fill="${mutedColour}">
    <path d="M${LEFT},${BOTTOM}H${RIGHT}" stroke="${borderColour}"/>${polylines.join('')}${labels.join('')}
    <text x="4" y="${TOP + 5}">1</text><text x="4" y="${BOTTOM + 2}">0</text></svg>`;
  return `data:image/svg+xml;base64,${btoa(svg)}`;
}
