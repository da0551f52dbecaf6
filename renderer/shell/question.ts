export interface Question {
  title: string;
  message: string;
  /** Buttons from left to right. The `primary` one receives the focus. */
  choices: { id: string; label: string; variant?: 'primary' | 'plain' | 'danger' }[];
}
