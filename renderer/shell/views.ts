import type { Component } from 'vue';
import type { ViewId } from '../../shared/app/commands';

/** The default export of `views/<id>/view.ts`. */
export interface View {
  title: string;
  order: number;
  icon: Component;
  /** The view is usable without a rule base. */
  isStandalone?: boolean;
  load(): Promise<{ default: Component }>;
}

/** A view with its id and its lazily loaded component. */
export interface ViewTab extends View {
  id: ViewId;
  component: Component;
}
