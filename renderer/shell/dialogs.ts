import { defineAsyncComponent, shallowRef, type Component } from 'vue';
import type { Question } from './question';

interface OpenDialog {
  key: symbol;
  component: Component;
  props: object;
  close(result?: unknown): void;
}

export const dialogs = shallowRef<OpenDialog[]>([]);

/** Opens `component`, which must be built on AppDialog. Resolves to the argument of its `close` event. */
export function openDialog<Result = void>(
  component: Component,
  props: object = {},
): Promise<Result | undefined> {
  const { promise, resolve } = Promise.withResolvers<Result | undefined>();
  const key = Symbol();
  const closeDialog = (result?: unknown): void => {
    dialogs.value = dialogs.value.filter((dialog) => dialog.key !== key);
    resolve(result as Result | undefined);
  };
  dialogs.value = [...dialogs.value, { key, component, props, close: closeDialog }];
  return promise;
}

/** Opens `component` as a dialog, unless it is already open. */
export function openDialogOnce(component: Component, props?: object): void {
  if (!dialogs.value.some((dialog) => dialog.component === component)) void openDialog(component, props);
}

const QuestionDialog = defineAsyncComponent(() => import('./QuestionDialog.vue'));

/** Resolves to the `id` of the selected choice, or `undefined` if the dialog is dismissed. */
export function showQuestionDialog(question: Question): Promise<string | undefined> {
  return openDialog<string>(QuestionDialog, { question });
}
