import { useResizeObserver } from '@vueuse/core';
import { computed, onActivated, ref, watch, type Ref } from 'vue';
import {
  clampRow,
  ROW_HEIGHT,
  scrollTopToRow,
  rowToScrollTop,
  computeScrollRange,
  type ScrollRange,
} from './grid-scroll';

export interface GridViewport {
  width: Ref<number>;
  /** Height below the header, in pixels. */
  height: Ref<number>;
  scrollLeft: Ref<number>;
  range: Readonly<Ref<ScrollRange>>;
  topRow: Ref<bigint>;
  /** Pixels of the top row that are scrolled out of view. */
  topRowOffset: Ref<number>;
  scrollToTopRow(row: bigint): void;
  onScroll(): void;
  onWheel(event: WheelEvent): void;
}

/** Synchronizes a grid's top row with the scroll position of `scroller`. */
export function useGridViewport(
  scroller: Readonly<Ref<HTMLElement | null>>,
  rowCount: Ref<bigint>,
): GridViewport {
  const width = ref(0);
  const height = ref(0);
  const scrollLeft = ref(0);
  const topRow = ref(0n);
  const topRowOffset = ref(0);
  const range = computed(() => computeScrollRange(rowCount.value, height.value));
  let lastScrollTop = 0;
  let wheelRemainder = 0;

  function syncTopRow(scrollTop: number): void {
    lastScrollTop = scrollTop;
    topRow.value = scrollTopToRow(range.value, scrollTop);
    topRowOffset.value = range.value.isCompressed ? 0 : scrollTop % ROW_HEIGHT;
  }

  function scrollToTopRow(row: bigint): void {
    if (!scroller.value) return;
    const targetRow = clampRow(row, range.value.maxTopRow);
    scroller.value.scrollTop = rowToScrollTop(range.value, targetRow);
    syncTopRow(scroller.value.scrollTop);
    if (range.value.isCompressed) topRow.value = targetRow;
  }

  function onScroll(): void {
    if (!scroller.value) return;
    scrollLeft.value = scroller.value.scrollLeft;
    if (scroller.value.scrollTop !== lastScrollTop) syncTopRow(scroller.value.scrollTop);
  }

  /**
   * One pixel of a compressed scroll range spans many rows, so wheel deltas are converted to rows directly.
   */
  function onWheel(event: WheelEvent): void {
    if (!range.value.isCompressed || event.shiftKey || event.ctrlKey) return;
    event.preventDefault();
    scroller.value?.scrollBy(event.deltaX, 0);
    wheelRemainder += event.deltaY;
    scrollToTopRow(topRow.value + BigInt(Math.trunc(wheelRemainder / ROW_HEIGHT)));
    wheelRemainder %= ROW_HEIGHT;
  }

  useResizeObserver(scroller, ([{ contentRect }]) => {
    if (contentRect.width === 0) return;
    width.value = Math.floor(contentRect.width);
    height.value = Math.max(0, Math.floor(contentRect.height) - ROW_HEIGHT);
  });
  onActivated(() => {
    scroller.value?.scrollTo(scrollLeft.value, 0);
    scrollToTopRow(topRow.value);
  });
  watch(rowCount, () => scroller.value?.isConnected && scrollToTopRow(topRow.value), { flush: 'post' });

  return { width, height, scrollLeft, range, topRow, topRowOffset, scrollToTopRow, onScroll, onWheel };
}
