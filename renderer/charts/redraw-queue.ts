/**
 * Redraw time allowed in each 16 ms frame. The remainder is reserved for input, such as dragging a slider or
 * typing.
 */
const FRAME_BUDGET_MS = 4;

const pendingRedraws = new Set<() => void>();

function processRedrawQueue(): void {
  const startTime = performance.now();
  for (const redraw of pendingRedraws) {
    if (performance.now() - startTime > FRAME_BUDGET_MS)
      return void requestAnimationFrame(processRedrawQueue);
    pendingRedraws.delete(redraw);
    redraw();
  }
}

/**
 * Schedules `redraw` in FIFO order. A callback that is already queued is not added again, so each chart draws
 * only its latest data.
 */
export function queueRedraw(redraw: () => void): void {
  if (pendingRedraws.size === 0) requestAnimationFrame(processRedrawQueue);
  pendingRedraws.add(redraw);
}
