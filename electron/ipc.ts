// The only IPC entry point from the renderer to the main process. It validates the sender, the request name
// and the arguments.
import { ipcMain, type IpcMainInvokeEvent, type WebContents } from 'electron';
import { CHANNELS, type MainRequests, type IpcReply } from '../shared/app/bridge';
import { explainFileError } from '../shared/text/file-errors';
import { isWindowUrl } from './app-scheme';
import { REQUEST_ARGUMENT_SCHEMAS } from './schemas';

function isRequestName(name: unknown): name is keyof MainRequests {
  return typeof name === 'string' && Object.hasOwn(REQUEST_ARGUMENT_SCHEMAS, name);
}

/**
 * Dispatches valid requests from the top-level frame of `window` to `handlers`. Errors are returned as
 * `IpcReply` values.
 */
export function registerIpcHandlers(window: WebContents, handlers: MainRequests): void {
  const isFromWindow = ({ sender, senderFrame }: IpcMainInvokeEvent): boolean =>
    sender === window && senderFrame?.parent === null && isWindowUrl(senderFrame.url);

  ipcMain.handle(
    CHANNELS.request,
    async (event, name: unknown, args: unknown): Promise<IpcReply<unknown>> => {
      if (!isFromWindow(event) || !isRequestName(name))
        return { errorMessage: 'This request is not allowed.' };
      const parsedArguments = REQUEST_ARGUMENT_SCHEMAS[name].safeParse(args);
      if (!parsedArguments.success) return { errorMessage: `The arguments of ${name} are not valid.` };
      try {
        return { value: await Reflect.apply(handlers[name], handlers, parsedArguments.data) };
      } catch (error) {
        return { errorMessage: explainFileError(error) };
      }
    },
  );
}
