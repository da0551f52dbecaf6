import type { Rectangle } from 'electron';
import { clamp } from '../shared/math';

const DEFAULT_SIZE = { width: 1400, height: 880 };

/**
 * Returns `savedBounds` moved and shrunk to fit `workArea`, because their display may have been disconnected.
 * Without `savedBounds`, centres a window of the default size.
 */
export function fitWindowBounds(workArea: Rectangle, savedBounds?: Rectangle): Rectangle {
  const requestedSize = savedBounds ?? DEFAULT_SIZE;
  const width = Math.min(requestedSize.width, workArea.width);
  const height = Math.min(requestedSize.height, workArea.height);
  const fitCoordinate = (start: number, freeSpace: number, position?: number): number =>
    position === undefined ? start + Math.round(freeSpace / 2) : clamp(position, start, start + freeSpace);
  return {
    x: fitCoordinate(workArea.x, workArea.width - width, savedBounds?.x),
    y: fitCoordinate(workArea.y, workArea.height - height, savedBounds?.y),
    width,
    height,
  };
}
