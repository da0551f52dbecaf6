import { shallowRef, watch, type Ref } from 'vue';
import { showErrorNotice } from '../../shell/notices';
import type { GridQuery, GridPage } from './batch-api';
import { batchWorker } from './batch-store';

/** Rows fetched before and after the visible range, so that normal scrolling shows no blank rows. */
const OVERSCAN_ROWS = 60;

export interface GridPageLoader {
  /** The last fetched page, and the query that produced it. */
  loadedPage: Ref<{ query: GridQuery; page: GridPage } | undefined>;
  setVisibleRange(firstRow: number, rowCount: number): void;
}

/**
 * Fetches the visible rows, one request at a time and always for the latest range. Calls `onRunMissing` if
 * the worker no longer holds the run.
 */
export function useGridPage(query: Ref<GridQuery>, onRunMissing: () => void): GridPageLoader {
  const loadedPage: GridPageLoader['loadedPage'] = shallowRef();
  let visibleRange = { firstRow: 0, rowCount: 0 };
  let isFetching = false;

  function isVisibleRangeLoaded(): boolean {
    if (loadedPage.value?.query !== query.value) return false;
    const { firstRow, rows, totalRowCount } = loadedPage.value.page;
    const end = Math.min(totalRowCount, visibleRange.firstRow + visibleRange.rowCount + OVERSCAN_ROWS / 2);
    return (
      firstRow <= Math.max(0, visibleRange.firstRow - OVERSCAN_ROWS / 2) &&
      (firstRow + rows.length >= end || firstRow >= totalRowCount)
    );
  }

  async function fetchRows(): Promise<void> {
    if (isFetching) return;
    isFetching = true;
    try {
      while (!isVisibleRangeLoaded()) {
        const requestedQuery = query.value;
        const firstRow = Math.max(0, visibleRange.firstRow - OVERSCAN_ROWS);
        const page = await batchWorker.call((session) =>
          session.getPage(requestedQuery, firstRow, visibleRange.rowCount + 2 * OVERSCAN_ROWS),
        );
        if (page) loadedPage.value = { query: requestedQuery, page };
        else if (requestedQuery === query.value) return onRunMissing();
      }
    } catch (error) {
      showErrorNotice(error);
    } finally {
      isFetching = false;
    }
  }

  watch(query, fetchRows, { immediate: true });
  return {
    loadedPage,
    setVisibleRange(firstRow, rowCount) {
      visibleRange = { firstRow, rowCount };
      void fetchRows();
    },
  };
}
