import { createSeries, type ChartPoint, type Series } from '../../charts/membership';

export const BAND_OPACITY = 0.12;

/** Returns a borderless series that shades a conclusion's interval. */
export function createBandSeries(points: ChartPoint[], overrides: Partial<Series> = {}): Series {
  return createSeries('Likely range', points, '--accent', BAND_OPACITY, {
    borderWidth: 0,
    pointHoverRadius: 0,
    ...overrides,
  });
}
