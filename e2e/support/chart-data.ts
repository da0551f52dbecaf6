import type { Locator } from '@playwright/test';

/**
 * Waits until the chart on `canvas` has rendered, then returns the points of each dataset, keyed by dataset
 * label.
 */
export function getPlottedPoints<Point = { x: number; y: number }>(
  canvas: Locator,
): Promise<Record<string, Point[]>> {
  return canvas.evaluate(async (element) => {
    while (element.ariaBusy) await new Promise(requestAnimationFrame);
    const { chart } = element as unknown as {
      chart: { data: { datasets: { label: string; data: Point[] }[] } };
    };
    return Object.fromEntries(chart.data.datasets.map(({ label, data }) => [label, [...data]]));
  });
}
