import { createSerialQueue } from '../../shared/app/serial-queue';

/**
 * Runs an operation after all earlier ones settle. Open, save and close await the disk or the user, and must
 * never interleave.
 */
export const enqueueFileOperation = createSerialQueue();
