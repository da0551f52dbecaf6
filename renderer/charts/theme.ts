import { useThemeStore } from '../state/theme';

const colourCache = new Map<string, string>();

/**
 * Returns the hex colour of the design token `token`, for a canvas. It reads the theme store, so computed
 * values that call it update when the theme changes.
 */
export function getThemeColour(token: string, alpha = 1): string {
  const cacheKey = `${useThemeStore().dark}${token}`;
  let colour = colourCache.get(cacheKey);
  if (!colour) {
    // The build shortens #ffffff to #fff.
    const cssValue = getComputedStyle(document.documentElement).getPropertyValue(token).trim();
    colour = cssValue.length === 4 ? cssValue.replace(/\w/g, '$&$&') : cssValue;
    colourCache.set(cacheKey, colour);
  }
  return alpha === 1
    ? colour
    : colour +
        Math.round(alpha * 255)
          .toString(16)
          .padStart(2, '0');
}

interface AxisStyle {
  title: { display: boolean; text: string; color: string; padding: number };
  ticks: { color: string; maxRotation: number };
  grid: { color: string; tickLength: number };
  border: { color: string };
}

/** Returns the style options of a Chart.js scale. The caller adds the range. */
export function createAxisStyle(title = ''): AxisStyle {
  const color = getThemeColour('--text-muted');
  return {
    title: { display: title !== '', text: title, color, padding: 0 },
    ticks: { color, maxRotation: 0 },
    grid: { color: getThemeColour('--border', 0.7), tickLength: 4 },
    border: { color: getThemeColour('--border-strong') },
  };
}
