// These functions are serialised and evaluated in the page, so none may refer to anything outside its own
// body.

/** Returns the milliseconds from navigation start until the editor, conclusion and chart are in the DOM. */
export async function measureTimeToInteractive(): Promise<number> {
  const selectors = ['.monaco-editor .view-line', '[aria-label="Conclusion"]', 'figure canvas'];
  while (!selectors.every((selector) => document.querySelector(selector)))
    await new Promise(requestAnimationFrame);
  return performance.now();
}

/**
 * Measures the milliseconds from the next key press to its first frame, and to the first frame with no busy
 * element.
 */
export function measureNextKeystroke(): { done: Promise<{ firstFrameMs: number; settledMs: number }> } {
  const isBusy = (): boolean => document.querySelector('[aria-busy="true"]') !== null;
  const waitForEvent = (type: string): Promise<Event> =>
    new Promise((resolve) => addEventListener(type, resolve, { once: true, capture: true }));
  const becameBusy = new Promise<void>((resolve) => {
    const observer = new MutationObserver(() => isBusy() && resolve(observer.disconnect()));
    observer.observe(document.body, { subtree: true, attributeFilter: ['aria-busy'] });
  });
  const done = waitForEvent('keydown').then(async ({ timeStamp }) => {
    await becameBusy;
    await new Promise(requestAnimationFrame);
    const firstFrameMs = performance.now() - timeStamp;
    while (isBusy()) await new Promise(requestAnimationFrame);
    return { firstFrameMs, settledMs: performance.now() - timeStamp };
  });
  return { done };
}

/** Moves the first slider on every frame. Returns the frames per second and the chart updates per second. */
export async function dragSlider(): Promise<{ framesPerSecond: number; updatesPerSecond: number }> {
  const moveCount = 180;
  const slider = document.querySelector<HTMLInputElement>('input[type="range"]');
  if (!slider) throw new Error('No element matches input[type="range"].');
  const canvas = document.querySelector('canvas[aria-label^="Chart of X1,"]');
  const { chart } = canvas as unknown as { chart: { data: unknown } };
  const distinctChartData = new Set();
  const start = performance.now();
  for (let move = 0; move < moveCount; move++) {
    slider.valueAsNumber = 5 + move / 2;
    slider.dispatchEvent(new Event('input'));
    await new Promise(requestAnimationFrame);
    distinctChartData.add(chart.data);
  }
  const seconds = (performance.now() - start) / 1000;
  return { framesPerSecond: moveCount / seconds, updatesPerSecond: (distinctChartData.size - 1) / seconds };
}
