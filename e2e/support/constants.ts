/** Markup that must be rendered as text wherever it occurs in a name or a cell. */
export const HTML_PAYLOAD = '<img src=x onerror=alert(1)>';

export const SMALL_VIEWPORT = { width: 1100, height: 700 };
export const TALL_VIEWPORT = { width: 1440, height: 1100 };
